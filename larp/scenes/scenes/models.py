from django.db import models

from larp.base.bidi import isolated
from larp.campaign.characters.models import Character
from larp.campaign.downtime.models import Bga
from larp.campaign.matches.models import Match
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.topics import scene_topic
from larp.scenes.traits.models import Ruleset

# How large a scene may grow. Every step is kept for good, and is read with every page.
MOST_PRESENT = 24
# Counting those who have left.
MOST_PARTICIPANTS = 100
MOST_STEPS = 2000
# The referee's, past that, to settle what stands in the way of closing.
STEPS_TO_WIND_UP = 200
# By one player, with no move in between.
MOST_NARRATIONS = 30
LONGEST_NARRATION = 1000
LONGEST_TITLE = 120
LONGEST_NAME = 70

FORMAT_VERSION = 1


class Scene(Match):
    """`settings` holds its system's settings, as they were when it opened."""

    class DiceMode(models.TextChoices):
        SERVER = "server", "Rolled by the server"
        REAL = "real", "Real dice, typed in"

    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="+")
    title = models.CharField(max_length=LONGEST_TITLE)
    dice = models.CharField(max_length=8, choices=DiceMode, default=DiceMode.SERVER)
    # From the players of those in it.
    is_hidden = models.BooleanField(default=False)
    # Whose BGA it settles. Their player does not referee it, even if they are not in it.
    subject = models.ForeignKey(Character, models.PROTECT, null=True, blank=True, related_name="+")
    # Copied from the log, so that lists need not read it.
    number = models.PositiveIntegerField(default=0)
    closed_at = models.DateTimeField(null=True, blank=True, db_index=True)
    stage = models.TextField(blank=True)
    prompt = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return isolated(self.title)

    @property
    def system(self) -> str:
        return self.ruleset.system

    @property
    def system_name(self) -> str:
        return SYSTEMS[self.system].name

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    @property
    def topic(self) -> str:
        return scene_topic(self.uuid)

    @property
    def cast(self) -> list[str]:
        """The names of all who are or were in it."""
        return list(dict.fromkeys(each.name for each in self.participants.all() if each.took_part))


class Participant(models.Model):
    """Someone in a scene. A character who leaves and comes back takes their own row again."""

    class State(models.TextChoices):
        PRESENT = "present"
        LEFT = "left"
        # Their joining was undone. The row stays, so that `who` is never used twice.
        UNDONE = "undone"

    scene = models.ForeignKey(Scene, models.PROTECT, related_name="participants", db_index=False)
    who = models.CharField(max_length=8)
    name = models.CharField(max_length=90)
    # None for an extra, who exists only in this scene.
    character = models.ForeignKey(
        Character, models.PROTECT, null=True, blank=True, related_name="+"
    )
    state = models.CharField(max_length=8, choices=State, default=State.PRESENT)
    is_awaited = models.BooleanField(default=False)
    # Of the character's profile, when the scene last took it over and last let it go.
    joined_revision = models.PositiveIntegerField(default=0)
    released_revision = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["scene", "who"], name="one_who_per_scene")]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def is_present(self) -> bool:
        return self.state == self.State.PRESENT

    @property
    def took_part(self) -> bool:
        return self.state != self.State.UNDONE


class SceneLink(models.Model):
    """A scene that bears on a BGA."""

    bga = models.ForeignKey(Bga, models.PROTECT, related_name="scene_links", db_index=False)
    scene = models.ForeignKey(Scene, models.PROTECT, related_name="+")
    # It was opened from this BGA, so the release of its last answer ends its hiding.
    is_origin = models.BooleanField(default=False)
    # Its story is part of the answer.
    is_attached = models.BooleanField(default=True)

    class Meta:
        # Its table and its migration belong to that app.
        app_label = "downtime"
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["bga", "scene"], name="one_link_per_scene")]

    def __str__(self) -> str:
        return f"a scene of {self.bga}"
