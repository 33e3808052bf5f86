"""The server's settings. Secrets come from the environment, where `ps` does not show them."""

import re
from collections.abc import MutableMapping
from dataclasses import dataclass, field

from streamx import StreamxError

TOKEN = "STREAMX_TOKEN"
WECHAT_TOKEN = "STREAMX_WECHAT_TOKEN"
WECHAT_KEY = "STREAMX_WECHAT_AES_KEY"
WECHAT_APP_ID = "STREAMX_WECHAT_APP_ID"


class SettingsError(StreamxError):
    """A setting cannot be right, so the server does not start."""


@dataclass(frozen=True)
class Secrets:
    """The server's tokens and keys. An empty string means that one is not set."""

    token: str = ""
    wechat_token: str = ""
    wechat_key: str = ""
    wechat_app_id: str = ""

    def __post_init__(self) -> None:
        for name, value in ((TOKEN, self.token), (WECHAT_TOKEN, self.wechat_token)):
            if not re.fullmatch(r"[!-~]*", value):
                raise SettingsError(f"{name} may hold only ASCII characters, and no space.")
        if not self.wechat_key:
            return
        if not re.fullmatch(r"[A-Za-z0-9+/]{43}", self.wechat_key):
            raise SettingsError(
                f"{WECHAT_KEY} must be the account's EncodingAESKey, which is 43 letters and "
                f"digits. It has {len(self.wechat_key)} characters."
            )
        if self.wechat_token and not self.wechat_app_id:
            raise SettingsError(f"Encrypted mode needs the account's AppID. Set {WECHAT_APP_ID}.")

    @classmethod
    def taken_from(cls, environment: MutableMapping[str, str]) -> "Secrets":
        """Read the secrets and remove them from `environment`, so workers do not inherit them."""
        names = (TOKEN, WECHAT_TOKEN, WECHAT_KEY, WECHAT_APP_ID)
        return cls(*(environment.pop(name, "").strip() for name in names))


@dataclass(frozen=True)
class Settings:
    store: str | None = None
    address: str = "127.0.0.1"  # The IP address that the server listens on.
    secrets: Secrets = field(default_factory=Secrets, repr=False)
    largest_body: int = 16 << 20
    seconds_for_rules: float = 5
    seconds_for_headers: float = 10
    seconds_for_body: float = 30
    seconds_for_wechat: float = 4  # WeChat hangs up after five, network time included.
    greeting: str = "欢迎关注。发送关键词即可搜索。\nWelcome. Send a few words to search."
    not_found: str = "没有找到相关内容。\nNothing was found."
