"""The one way to say no. Pages show the message; the API sends the code too."""

from collections.abc import Mapping, Sequence


class Refusal(Exception):
    """A request that was understood and changed nothing."""

    status = 400
    # The seconds after which it is worth asking again.
    retry_after: int | None = None

    def __init__(
        self,
        code: str,
        message: str,
        *,
        fields: Mapping[str, Sequence[str]] | None = None,
        squares: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.fields = dict(fields or {})
        self.squares = list(squares)

    def to_json(self) -> dict[str, object]:
        extras = {"fields": self.fields, "squares": self.squares}
        return {"code": self.code, "message": self.message} | {
            name: value for name, value in extras.items() if value
        }


class Invalid(Refusal):
    """Bad values, by field."""

    def __init__(self, fields: Mapping[str, Sequence[str]]) -> None:
        message = " ".join(f"{name}: {' '.join(errors)}" for name, errors in fields.items())
        super().__init__("invalid", message, fields=fields)

    @classmethod
    def field(cls, name: str, message: str) -> "Invalid":
        return cls({name: [message]})


class Forbidden(Refusal):
    status = 403

    def __init__(self, message: str, code: str = "forbidden") -> None:
        super().__init__(code, message)


class NotFound(Refusal):
    """The thing does not exist, or the viewer may not know that it does."""

    status = 404

    def __init__(self, noun: str) -> None:
        super().__init__("not_found", f"There is no such {noun}, or it is not yours to see.")


class Conflict(Refusal):
    """A request that does not fit the present state."""

    status = 409


class TooLarge(Refusal):
    status = 413

    def __init__(self) -> None:
        super().__init__("too_large", "A request may hold at most 1 MB.")


class TooMany(Refusal):
    status = 429

    def __init__(self, message: str, retry_after: int | None = None) -> None:
        super().__init__("throttled", message)
        self.retry_after = retry_after


class Unavailable(Refusal):
    status = 503


class Overloaded(Unavailable):
    retry_after = 1

    def __init__(self, message: str = "The server is very busy. Try again in a moment.") -> None:
        super().__init__("overloaded", f"Nothing was done. {message}")


class ReadOnly(Unavailable):
    def __init__(self, reason: str) -> None:
        super().__init__("read_only", f"Nothing was saved: this site is read-only. {reason}")
