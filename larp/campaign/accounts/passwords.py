import threading
from dataclasses import dataclass

from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from larp.base.refusals import Invalid
from larp.base.server.threads import step_aside

_hashing = threading.Lock()


class QueuedHasher(PBKDF2PasswordHasher):
    """Django's hasher, one password at a time, so that a rush of sign-ins leaves a core free."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        step_aside()
        with _hashing:
            return super().encode(password, salt, iterations)


@dataclass(frozen=True, repr=False)
class NewPassword:
    """A password that passed the rules. It is hashed up front, outside the write lock."""

    hashed: str

    @classmethod
    def choose(cls, password: str) -> "NewPassword":
        try:
            validate_password(password)
        except ValidationError as error:
            raise Invalid({"password": error.messages}) from error
        return cls(make_password(password))

    def __repr__(self) -> str:
        # Also what an operation's fingerprint sees, so a retry matches despite its new salt.
        return "<password>"
