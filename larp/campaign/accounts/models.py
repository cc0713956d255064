import hashlib
from typing import ClassVar
from uuid import UUID, uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        """Make a site owner, for `manage.py createsuperuser`."""
        user = User(username=User.normalize_username(username), is_site_owner=True)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    """Someone with a password. Players who sign in by link need no account."""

    username = models.CharField(max_length=60, unique=True, validators=[UnicodeUsernameValidator()])
    is_site_owner = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    @property
    def password_id(self) -> UUID:
        """Stands for the present password in a Revocation. It gives away not even the salt."""
        digest = hashlib.sha256(f"{self.username} {self.password}".encode()).digest()
        return UUID(bytes=digest[:16])

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalise the first letter and add a space.
        return super().normalize_username(username).strip().lower()


class Revocation(models.Model):
    """A way in that has ended. A restore keeps these rows, and applies them to the backup.

    The id is that of a password, or of a link, token or typed code whose own row a restore may
    remove. A demotion has an id of its own, since a role can be given and taken many times.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    # For a demotion: the member's uuid, and the role that they were left with.
    member = models.UUIDField(null=True)
    role = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return str(self.id)
