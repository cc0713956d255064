from django.db import models

from dueling.practice.partners import EASY_LEVELS
from dueling.rules.status import CAUSES, IN_PROGRESS
from dueling.table.sides import other
from larp.campaign.campaigns.models import Member
from larp.campaign.matches.models import Match


class Practice(Match):
    """A member's private duel with the engine.

    It is no `Duel`, so nothing that lists, rates or referees duels can come across it.
    `settings` holds a duel's `setup` and `cards`, the `choices` that it was started with, and
    the codes that the partner has `known` of from the start.
    """

    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # The character's name on the day, or else the member's.
    name = models.CharField(max_length=80)
    side = models.CharField(max_length=5)
    level = models.CharField(max_length=16)
    # Staff added formulas, which the same member may not see when signed in as a player.
    is_trial = models.BooleanField(default=False)
    # Whether the board warns of a blunder. With no choice made, it does at the easy levels.
    wants_warnings = models.BooleanField(null=True, blank=True)
    # Copied from the log, so that lists need not read it.
    tradition = models.CharField(max_length=200)
    status = models.CharField(max_length=16)
    winner = models.CharField(max_length=5, blank=True)
    # Set while it is the partner's turn: when the next free process is to take it up.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = "practice duel"

    def __str__(self) -> str:
        return f"{self.name} against the {self.level}"

    @property
    def is_over(self) -> bool:
        return self.status not in IN_PROGRESS

    @property
    def warns(self) -> bool:
        return self.level in EASY_LEVELS if self.wants_warnings is None else self.wants_warnings

    @property
    def partner_side(self) -> str:
        return other(self.side)

    @property
    def partner_name(self) -> str:
        return f"The {self.level.capitalize()}"

    @property
    def names(self) -> dict[str, str]:
        return {self.side: self.name, self.partner_side: self.partner_name}

    @property
    def summary(self) -> str:
        if self.is_over:
            verb = "won" if self.winner == self.side else "lost"
            return f"{f'You {verb}' if self.winner else 'Drawn'} by {CAUSES[self.status]}"
        return "Your turn" if self.due_at is None else "Your partner's turn"
