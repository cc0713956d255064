import json
from functools import cached_property
from typing import Any
from uuid import UUID, uuid5

from django.db import models

from dueling.duels.models import Duel
from dueling.puzzles.finding.problem import Problem
from dueling.topics import duel_topic
from larp.base.models import UUIDModel, Versioned
from larp.campaign.campaigns.models import Campaign, Member

_NAMESPACE = UUID("6f0c1f0e-8a57-4d0b-9b0e-3f5f2a7c41d9")


class Puzzle(UUIDModel, Versioned):
    """A forced mate. It never changes, and it names no formula but by its code.

    It is shown, with the viewer's own cards, to whoever knows formulas that meet its `needs`. So
    an erratum or a change of rarity has nothing to update here.
    """

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    # Empty for one from self-play.
    duel = models.OneToOneField(Duel, models.PROTECT, null=True, related_name="+")
    problem = models.JSONField()
    needs = models.JSONField()
    solution = models.JSONField()
    # Copied from the two above, so that lists need not read them.
    side = models.CharField(max_length=5)
    mate_in = models.PositiveSmallIntegerField()
    # As it was found, so that a formula made common at noon does not change the day's puzzle.
    is_of_commons = models.BooleanField(default=False)
    found_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.side.capitalize()} to mate in {self.mate_in}"

    @classmethod
    def of(cls, found: dict[str, Any], **more: Any) -> "Puzzle":
        """Build one from `Found.to_json`. Found twice in a campaign, it has the same id."""
        identity = [more.get("campaign_id"), found["problem"], found["needs"]]
        return cls(
            uuid=uuid5(_NAMESPACE, json.dumps(identity, sort_keys=True)),
            side=found["problem"]["position"]["to_act"],
            mate_in=len(found["solution"]),
            **found,
            **more,
        )

    @cached_property
    def posed(self) -> Problem:
        return Problem.from_json(self.problem)

    @property
    def line(self) -> list[str]:
        """The solution's actions, with the replies between them."""
        return [each for turn in self.solution for each in (turn["action"], turn["reply"]) if each]


class Attempt(models.Model):
    """How far a member has got with a puzzle. Nobody else sees it."""

    class Outcome(models.TextChoices):
        BEGUN = "begun", "Begun"
        SOLVED = "solved", "Solved"
        HELPED = "helped", "Solved, with a hint or a second try"
        SHOWN = "shown", "Solution shown"

    member = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    # A `Puzzle`'s uuid. Those of the stock have no row.
    puzzle = models.UUIDField()
    outcome = models.CharField(max_length=8, choices=Outcome)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "puzzle"], name="one_attempt_per_puzzle")
        ]

    def __str__(self) -> str:
        return f"{self.member}: {self.outcome}"


class Search(UUIDModel):
    """A member's wish for more puzzles, which the engine works on a step at a time."""

    member = models.OneToOneField(Member, models.PROTECT, related_name="+")
    # By code, the formulas to play with, as the member knew them when they asked.
    commons = models.JSONField()
    rarer = models.JSONField()
    # How many more self-play is to find.
    wanted = models.PositiveSmallIntegerField()
    steps_left = models.PositiveSmallIntegerField()
    # When its next step is to be taken. Empty once it has ended.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name_plural = "searches"

    def __str__(self) -> str:
        return f"Puzzles for {self.member}"

    @property
    def topic(self) -> str:
        return duel_topic(self.uuid)


class SearchedDuel(models.Model):
    """A duel that has been looked through, whether or not it held a puzzle."""

    duel = models.OneToOneField(Duel, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.duel)
