class Illegal(Exception):
    """The rules say no. The message is for the person who asked, and names the cause."""

    def __init__(self, code: str, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field

    @classmethod
    def value(cls, field: str, message: str) -> "Illegal":
        return cls("invalid", message, field=field)
