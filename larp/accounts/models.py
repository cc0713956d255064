from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        """What `manage.py createsuperuser` calls: it makes a site owner."""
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

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalise the first letter and add a space.
        return super().normalize_username(username).strip().lower()
