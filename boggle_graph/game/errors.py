"""The ways in which a request can fail."""


class Refusal(Exception):
    """A request that is not carried out, with its HTTP status and a sentence for the player."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


class StoreError(OSError):
    """The database cannot be used. The message never holds a password."""
