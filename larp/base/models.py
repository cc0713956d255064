import uuid
from typing import Any, NoReturn, TypeVar

from django.db import models

from larp.base.prepared import prepared
from larp.base.validation import validate_one_line

M = TypeVar("M", bound=models.Model)


class UUIDModel(models.Model):
    """A row that URLs and the API refer to, by an id that cannot be guessed or counted."""

    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)

    class Meta:
        abstract = True


class Versioned(models.Model):
    """A row with JSON in it, and the version of the format that it was written in."""

    format_version = models.PositiveSmallIntegerField(default=1)

    class Meta:
        abstract = True


class AppendOnlyError(Exception):
    """Code tried to rewrite history."""


class AppendOnlyQuerySet(models.QuerySet[M]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError(f"A {self.model.__name__} is never edited.")

    def delete(self) -> NoReturn:
        raise AppendOnlyError(f"A {self.model.__name__} is never deleted.")


class AppendOnly(models.Model):
    """A row of history: written once, never edited or deleted.

    Only merging twins and deleting a record with no history go round this, by `_base_manager`.
    """

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError(f"A {type(self).__name__} is never edited.")
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError(f"A {type(self).__name__} is never deleted.")


class Operation(AppendOnly):
    """A write that has happened, under the id that its sender made up for it."""

    id = models.UUIDField(primary_key=True)
    fingerprint = models.CharField(max_length=64)
    result_model = models.CharField(max_length=100)
    result_id = models.BigIntegerField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.id)


class Site(models.Model):
    """The one row about the database as a whole."""

    # Replaced by every restore, so that phones can tell that their spends may be gone.
    generation = models.UUIDField(default=uuid.uuid4)
    # The trip to camp that this data is on. Unlike the reason below, it stays in a backup.
    trip = models.UUIDField(null=True, blank=True)
    # Set while the game is on another computer.
    read_only_reason = models.CharField(
        max_length=200, blank=True, default="", validators=[validate_one_line]
    )

    def __str__(self) -> str:
        return str(self.generation)

    @classmethod
    def get(cls) -> "Site":
        return next(iter(_sites()), None) or cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def why_read_only(cls) -> str:
        return "".join(site.read_only_reason for site in _sites())


@prepared
def _sites() -> models.QuerySet[Site]:
    return Site.objects.filter(pk=1)
