from django.db import models


class Role(models.TextChoices):
    """In rising order. Each role may do all that the ones before it may."""

    PLAYER = "player"
    REFEREE = "referee"
    STAFF = "staff"
    ORGANISER = "organiser"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {role: rank for rank, role in enumerate(Role)}
