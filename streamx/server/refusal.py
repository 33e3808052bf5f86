"""The exception that becomes an HTTP error response."""


class Refusal(Exception):
    """A refused request. The response has `status` and `{"error": code, "message": message}`."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, code, message)
        self.status = status
        self.code = code
        self.message = message
