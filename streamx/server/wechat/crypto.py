"""WeChat's signatures, and its encrypted mode."""

import base64
import hashlib
import os

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

from streamx.server.refusal import Refusal
from streamx.server.settings import WECHAT_APP_ID, WECHAT_KEY

_PADDING = PKCS7(256)  # WeChat pads to 32 bytes, twice the cipher's block.
_SALT = 16
_START = _SALT + 4


def signature(*parts: str) -> str:
    return hashlib.sha1("".join(sorted(parts)).encode()).hexdigest()


class MessageCipher:
    """Encrypts and decrypts messages. The plain text is a salt, a length, the message and AppID."""

    def __init__(self, key: str, app_id: str) -> None:
        secret = base64.b64decode(key + "=")
        self._cipher = Cipher(algorithms.AES(secret), modes.CBC(secret[:16]))
        self._app_id = app_id.encode()

    def encrypt(self, message: bytes) -> str:
        plain = os.urandom(_SALT) + len(message).to_bytes(4) + message + self._app_id
        padder, encryptor = _PADDING.padder(), self._cipher.encryptor()
        padded = padder.update(plain) + padder.finalize()
        encrypted = encryptor.update(padded) + encryptor.finalize()
        return base64.b64encode(encrypted).decode()

    def decrypt(self, text: str) -> bytes:
        """Decrypt `text`. Check its signature first, or the errors would be a padding oracle."""
        unpadder, decryptor = _PADDING.unpadder(), self._cipher.decryptor()
        try:
            padded = decryptor.update(base64.b64decode(text)) + decryptor.finalize()
            plain = unpadder.update(padded) + unpadder.finalize()
        except ValueError:
            plain = b""
        end = _START + int.from_bytes(plain[_SALT:_START])
        if end > len(plain):
            raise Refusal(400, "bad-key", f"The message does not decrypt. Check {WECHAT_KEY}.")
        if plain[end:] != self._app_id:
            raise Refusal(
                403, "bad-app-id", f"The message is for another account. Check {WECHAT_APP_ID}."
            )
        return plain[_START:end]
