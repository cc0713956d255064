from django.db import models


class Role(models.TextChoices):
    """A member's rights, in rising order. Each role may do all that those before it may."""

    PLAYER = "player"
    REFEREE = "referee"
    STAFF = "staff"
    ORGANISER = "organiser"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {role: rank for rank, role in enumerate(Role)}
