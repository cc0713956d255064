from functools import cached_property
from typing import Any

from django.db import models

from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.names import SortKeyField
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign, Event, Member
from larp.campaign.characters.models import Character
from larp.campaign.registrations.models import Registration

# Whoever has a value in a field: for good, or also for one event.
Holder = Member | Character
AnyHolder = Holder | Registration

LONGEST_COMMENT = 500
# What staff set on a field. The service, the form and the API all read this list.
SETTINGS = (
    *("name", "belongs_to", "kind", "group", "hint"),
    *("seen_by", "changed_by", "is_private", "on_card", "at_desk"),
)


class Field(UUIDModel):
    """Something that a campaign records about each of its players, characters or registrations."""

    class BelongsTo(models.TextChoices):
        CHARACTER = "character", "Each character"
        PLAYER = "player", "Each player"
        REGISTRATION = "registration", "Each registration for an event"

    class Kind(models.TextChoices):
        TEXT = "text"
        LONG_TEXT = "long_text", "Long text"
        NUMBER = "number"
        YES_NO = "yes_no", "Yes or no"
        DATE = "date"
        CHOICE = "choice", "One choice"
        CHOICES = "choices", "Several choices"

    class SeenBy(models.TextChoices):
        STAFF = "staff", "Staff only"
        PLAYER = "player", "Staff and its player"
        REFEREES = "referees", "Staff, its player and referees"

    class ChangedBy(models.TextChoices):
        STAFF = "staff", "Staff only"
        PLAYER = "player", "Staff and its player"
        APPROVAL = "approval", "Staff, and its player subject to approval"

    class AtDesk(models.TextChoices):
        HIDDEN = "hidden", "Not shown"
        SHOWN = "shown"
        ALERT = "alert", "As an alert, whenever it is filled in"
        CHECK_IN = "check_in", "As a tick-box at check-in"
        CHECK_OUT = "check_out", "As a tick-box at check-out"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="fields")
    name = models.CharField(max_length=80, validators=[validate_one_line])
    name_key = models.TextField(editable=False)
    belongs_to = models.CharField(max_length=16, choices=BelongsTo, default=BelongsTo.CHARACTER)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.TEXT)
    group = models.CharField(
        max_length=80,
        blank=True,
        validators=[validate_one_line],
        help_text="Fields of one group are shown together, under its name.",
    )
    hint = models.CharField(
        max_length=300,
        blank=True,
        validators=[validate_one_line],
        help_text="Shown to whoever fills it in.",
    )
    seen_by = models.CharField("who sees it", max_length=16, choices=SeenBy, default=SeenBy.STAFF)
    changed_by = models.CharField(
        "who changes it", max_length=16, choices=ChangedBy, default=ChangedBy.STAFF
    )
    is_private = models.BooleanField(
        "private",
        default=False,
        help_text="For medical notes, contacts and the like. "
        "Of the staff, only those whom an organiser names can read it.",
    )
    on_card = models.BooleanField("on the printed card", default=False)
    at_desk = models.CharField("at the desk", max_length=16, choices=AtDesk, default=AtDesk.HIDDEN)
    # For a field of registrations. With none, it is asked at every event.
    events = models.ManyToManyField(Event, blank=True, related_name="+")
    # The fields of a group are always next to each other in this order.
    position = models.PositiveIntegerField(default=0)
    is_removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name_key"], name="one_field_per_name")
        ]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def has_choices(self) -> bool:
        return self.kind in (self.Kind.CHOICE, self.Kind.CHOICES)

    @property
    def is_of_registrations(self) -> bool:
        return self.belongs_to == self.BelongsTo.REGISTRATION

    @property
    def is_tick_box(self) -> bool:
        return self.at_desk in (self.AtDesk.CHECK_IN, self.AtDesk.CHECK_OUT)

    def is_asked_at(self, event: Event) -> bool:
        return self.is_of_registrations and (not self.only_at or event in self.only_at)

    @cached_property
    def only_at(self) -> list[Event]:
        """Its `events`. `every_field` reads them for all the fields at once."""
        return list(self.events.all()) if self.pk and self.is_of_registrations else []

    @cached_property
    def options(self) -> list["Choice"]:
        """Its choices in order, the removed ones too. `fields_of` reads them for every field."""
        return list(self.choices.all())


class Choice(UUIDModel):
    """One answer to a field. A removed one is offered no more, and those who hold it keep it."""

    field = models.ForeignKey(Field, models.PROTECT, related_name="choices")
    name = models.CharField(max_length=80, validators=[validate_one_line])
    name_key = models.TextField(editable=False)
    position = models.PositiveIntegerField(default=0)
    is_removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["field", "name_key"], name="one_choice_per_name")
        ]

    def __str__(self) -> str:
        return isolated(self.name)


class Held(models.Model):
    """A row about one field of one holder.

    Each of a field's `BelongsTo` is the name of a column here, and only that column is set.
    """

    field = models.ForeignKey(Field, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    registration = models.ForeignKey(Registration, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True

    @classmethod
    def key(cls, field: Field, holder: AnyHolder) -> dict[str, Any]:
        """What to filter by, or to create one with."""
        return {"field": field, field.belongs_to: holder}

    @property
    def holder(self) -> AnyHolder:
        holder = self.character or self.player or self.registration
        assert holder is not None
        return holder


class ValueKeyField(SortKeyField):
    """A sort key that is given, where its parent makes one from a name."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return str(getattr(model_instance, self.attname))


class Value(Held):
    """What a holder has in a field. An empty field has no row, and each choice held has one."""

    # Numbers, dates, and yes or no are spelt as `kinds.clean` spells them.
    text = models.TextField(blank=True)
    choice = models.ForeignKey(Choice, models.PROTECT, null=True, related_name="+")
    sort_key = ValueKeyField()

    class Meta:
        indexes = [
            models.Index(fields=["character", "field"], name="value_of_character"),
            models.Index(fields=["player", "field"], name="value_of_player"),
        ]

    def __str__(self) -> str:
        return f"A value of {self.field}"


class Revision(Held, UUIDModel):
    """One change of a value, in the words of its time. Only erasing a private field deletes it."""

    old = models.TextField(blank=True)
    new = models.TextField(blank=True)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    approver = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"A change of {self.field}"


class Proposal(Held, UUIDModel):
    """A player's change that awaits approval, or was refused.

    It is never edited. A newer one replaces it under a new id, so staff approve only what they saw.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        REFUSED = "refused"
        REPLACED = "replaced"

    # A holder has at most one of these for each field, and its player is shown it.
    OPEN = (State.WAITING, State.REFUSED)

    # As `kinds.clean` gives it, and in words.
    value = models.JSONField(default=list)
    text = models.TextField(blank=True)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    comment = models.CharField(
        max_length=LONGEST_COMMENT, blank=True, validators=[validate_one_line]
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"A proposed change of {self.field}"

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING


class Reader(models.Model):
    """A member whom an organiser has named to read private fields and email addresses."""

    member = models.OneToOneField(Member, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.member)
