"""Telling the rows that name a table's columns from its title, sections, totals and data."""

from streamx.core.base.patterns import lazy

_MOST_ROWS = 10  # The most header rows, and the most title rows before them.

# An amount such as $5, EUR 5 or 1,5 kg, but not Q1.
_FIGURE = lazy(r"\W*+(?:[A-Z]{3}\W*+|[A-Z]{1,2}\$ ?)?\d[\d\W]*+(?:[^\W\d]{1,3}\W*)?")
_YEAR = lazy(r"\W*(?:1[89]|2[01])\d\d(?:[-/\N{EN DASH}]\d+)*\W*")
# An amount with a longer unit, such as 8.1 billion, or the mark of a missing value.
_VALUE = lazy(r"(?i)\W*+\d++(?:[., ]\d++)*+ ?[^\W\d]++\W*|n[./]a\.?|[-\u2012-\u2015.…]+")
_TOTAL = lazy(
    r"(?i)(?:(?:sub-?|grand )?total[set]?|tota(?:al|ux)|sum(?:a|ma|me)?|(?:ins)?gesamt(?:summe)?"
    r"|razem|ogółem|celkem|toplam|yhteensä|összesen|i alt|jumlah|итого|всего|σύνολο|المجموع"
    r"|[合总總小共]?[计計]|합계|총계|소계)\W*"
)


class Headers:
    """Decides which rows of one table are header rows. It must get the rows in order."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []  # The header rows at the top.
        self.is_open = True  # Whether the next row could still be a header row.
        self._count = 0
        self._is_in_head = False
        self._has_body = False
        self._follows_text = False

    def judge(
        self, group: str, is_th: list[bool], scopes: list[str], own: list[str], texts: list[str]
    ) -> bool:
        """Return whether a row is a header row.

        `is_th` and `own` are the tag and text of each cell, and `scopes` those that its cells have.
        `texts` is the text of each column, spans included.
        """
        are_headings = _are_headings(is_th, scopes, own)
        in_head = group == "thead"
        self._has_body |= not in_head
        if self.is_open:
            self._count += 1
            has_ended = group == "tfoot" or (self._is_in_head and not in_head)
            if not has_ended and self._extends(in_head, are_headings, own, texts):
                self._is_in_head = in_head
                self.rows.append(texts.copy())  # The caller may change the row that it gets.
                del self.rows[_MOST_ROWS:]
                return True
            self.is_open = not (has_ended or self.rows) and self._may_precede(own, texts)
            self._follows_text = any(own)
            if self.is_open:
                return False
        is_repeat = texts in self.rows and (len(texts) > 1 or are_headings)
        return is_repeat or (in_head and self._has_body and not _is_banner(own, texts))

    def _extends(self, in_head: bool, are_headings: bool, own: list[str], texts: list[str]) -> bool:
        if _is_banner(own, texts) or not (in_head or are_headings):
            return False
        if not self.rows:
            return len(texts) > 1 or in_head or not self._follows_text
        return not _is_data_under(self.rows[len(self.rows) - 1], own, texts, in_head)

    def _may_precede(self, own: list[str], texts: list[str]) -> bool:
        """Titles and empty rows may stand before the header."""
        if self._count > _MOST_ROWS:
            return False
        return _is_banner(own, texts) or not any(texts) or (len(texts) == 1 and self._count == 1)


def _is_banner(own: list[str], texts: list[str]) -> bool:
    """Whether the row is one cell that spans several columns."""
    return len(own) == 1 and len(texts) > 1 and texts.count(own[0]) == len(texts)


def _are_headings(is_heading: list[bool], scopes: list[str], texts: list[str]) -> bool:
    if "col" in scopes or "row" in scopes:
        return "col" in scopes
    count = is_heading.count(True)
    if count in (0, len(texts)):
        return count > 0
    filled = [at for at, text in enumerate(texts) if text and not is_heading[at]]
    if filled:  # Only the corner may be a `td` with text.
        return filled == [0] and count == len(texts) - 1 > 1
    if is_heading == [True, False] * count:  # Labels, each followed by its blank value.
        return False
    return count > 1 or (count == 1 and not is_heading[0])  # A first `th` alone labels its row.


def _is_data_under(above: list[str], own: list[str], texts: list[str], in_head: bool) -> bool:
    """Whether a row of `th` cells is a total or a section, and does not refine the row above."""
    if len(above) == 1 < len(texts):
        return False  # The row above was a title.
    new = [at for at, text in enumerate(texts) if text and above[at : at + 1] != [text]]
    has_label = new[:1] == [0]
    is_total = has_label and bool(_TOTAL.fullmatch(texts[0]))
    is_lone_label = has_label and sum(map(bool, own)) == 1 and {*texts} <= {texts[0], ""}
    may_be_years = in_head or not has_label
    has_figure = any(
        _FIGURE.fullmatch(texts[at]) and not (may_be_years and _YEAR.fullmatch(texts[at]))
        for at in new
    )
    if all(_needs_subheading(above, at) for at in new):
        # In a `thead`, a label under a blank corner names the first column, as pandas writes it.
        return not (in_head or above[0]) and (is_lone_label or (is_total and has_figure))
    if is_total or has_figure or (is_lone_label and len(above) > 1):
        return True
    values = [texts[at] for at in new[1:]]
    return has_label and not in_head and bool(values) and all(map(_VALUE.fullmatch, values))


def _needs_subheading(headings: list[str], at: int) -> bool:
    """Whether the column has no heading yet, or shares one with a neighbour."""
    if at >= len(headings) or not headings[at]:
        return True
    return headings[max(at - 1, 0) : at + 2].count(headings[at]) > 1
