"""Text that is meant as markup."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Markup:
    """HTML, or in an XML document XML, to be parsed where it is put.

    A plain `str` is always text.
    """

    html: str

    def __post_init__(self) -> None:
        if not isinstance(self.html, str):
            raise TypeError(f"Markup takes a str, not {type(self.html).__name__}")

    def __str__(self) -> str:
        return self.html
