import re
from datetime import date, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import (
    MaxLengthValidator,
    MaxValueValidator,
    MinLengthValidator,
    MinValueValidator,
)
from django.db import models
from django.utils import timezone

from larp.base.bidi import isolated
from larp.base.models import AppendOnly, UUIDModel
from larp.base.names import SortKeyField
from larp.base.prepared import prepared
from larp.base.validation import validate_one_line
from larp.campaign.campaigns import wifi
from larp.campaign.campaigns.camp_address import validate_camp_address
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.time_zones import validate_time_zone

MOST_PRAXIS_BONES = 999
MOST_BGAS = 20
HIGHEST_PRICE = 10_000_000
MOST_PLACES = 10_000
LONGEST_DESCRIPTION = 5_000


def _term(word: str) -> "models.CharField[str, str]":
    return models.CharField(
        f"our word for {word}", max_length=24, default=word, validators=[validate_one_line]
    )


class Campaign(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80, validators=[validate_one_line])
    time_zone = models.CharField(max_length=64, default="UTC", validators=[validate_time_zone])
    undo_minutes = models.PositiveSmallIntegerField(
        "minutes to undo",
        default=10,
        validators=[MaxValueValidator(1440)],
        help_text="How long players may undo their own spends. After that, staff do.",
    )
    mana_rate = models.DecimalField(
        "dueling mana per mana",
        max_digits=4,
        decimal_places=2,
        default=Decimal(1),
        validators=[MinValueValidator(0), MaxValueValidator(10)],
        help_text="A mana caster duels with full mana times this, rounded down.",
    )
    prepared_expire = models.BooleanField(
        "prepared rituals expire with the game day", default=False
    )
    camp_address = models.CharField(
        max_length=200,
        blank=True,
        validators=[validate_camp_address],
        help_text="Where phones find the laptop at camp, such as http://192.168.8.2:8000. "
        "Every printed QR code uses it.",
    )
    wifi_name = models.CharField(
        "Wi-Fi name",
        max_length=wifi.LONGEST_NAME_IN_BYTES,
        blank=True,
        default="",
        validators=[validate_one_line, wifi.validate_wifi_name],
        help_text="Exactly as phones list it. Each slip then has a QR code that joins it.",
    )
    wifi_password = models.CharField(
        "Wi-Fi password",
        max_length=wifi.LONGEST_PASSWORD,
        blank=True,
        default="",
        validators=[validate_one_line, MinLengthValidator(wifi.SHORTEST_PASSWORD)],
        help_text="It is printed on every slip. Leave it empty if the Wi-Fi has none.",
    )
    fatigue_term = _term("Fatigue")
    mana_term = _term("Mana")
    bones_term = _term("Bones")
    praxis_term = _term("Praxis")
    praxis_bones = models.PositiveSmallIntegerField(
        default=12,
        validators=[MaxValueValidator(MOST_PRAXIS_BONES)],
        help_text="What the casters who open a duel must have available. An event can set its own.",
    )
    praxis_casters = models.PositiveSmallIntegerField(
        default=2, validators=[MinValueValidator(1), MaxValueValidator(9)]
    )
    ritualists_use_items = models.BooleanField("ritualists may open duels with items", default=True)
    bga_term = _term("BGA")
    bgas_per_event = models.PositiveSmallIntegerField(
        default=3,
        validators=[MaxValueValidator(MOST_BGAS)],
        help_text="Granted when an event closes, to each character who was checked in.",
    )
    bga_window_days = models.PositiveSmallIntegerField(
        default=14,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text="Counted from the event's last day, or from its closing if that is later.",
    )
    # Here, and not with the arena's house numbers, so that menus and sheets need no query for it.
    arena_is_on = models.BooleanField(default=False)
    # Campaign time is the calendar, plus the days that staff have skipped.
    days_skipped = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def wifi_code(self) -> str:
        """The text of the QR code that joins the camp's Wi-Fi, if one is set. It is for slips."""
        return self.wifi_name and wifi.wifi_code(self.wifi_name, self.wifi_password)

    @property
    def full_mana_term(self) -> str:
        return "Full mana" if self.mana_term == "Mana" else f"Full {self.mana_term}"

    @property
    def bgas_term(self) -> str:
        """The plural of the campaign's word for a BGA, by the rules of English."""
        if re.search("[^aeiou]y$", self.bga_term):
            return f"{self.bga_term[:-1]}ies"
        if re.search("(ss|sh|ch|x)$", self.bga_term):
            return f"{self.bga_term}es"
        return self.bga_term if self.bga_term.endswith("s") else f"{self.bga_term}s"

    def count_bgas(self, count: int) -> str:
        return f"{count} {self.bga_term if count == 1 else self.bgas_term}"

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))

    @property
    def story_date(self) -> date:
        """The date in campaign time."""
        return self.today + timedelta(days=self.days_skipped)


class Member(UUIDModel):
    """A person in one campaign. Only those with a password have a user. Two may share a name."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="members"
    )
    name = models.CharField(max_length=80, validators=[validate_one_line])
    name_key = models.TextField(editable=False)
    sort_key = SortKeyField()
    role = models.CharField(max_length=16, choices=Role, default=Role.PLAYER)
    # Private, as a private field is.
    email = models.EmailField("email address", blank=True, default="")

    class Meta:
        ordering = ["sort_key", "id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_member_per_user"),
        ]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def username(self) -> str:
        return self.user.username if self.user else ""


class AccessKey(UUIDModel):
    """A secret that stands for a member: a sign-in link, or a token for scripts."""

    class Kind(models.TextChoices):
        LINK = "link"
        TOKEN = "token"
        DISPLAY = "display"

    member = models.ForeignKey(Member, models.PROTECT, related_name="keys")
    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=80, blank=True, validators=[validate_one_line])
    # The most that the key allows, however high its member may rise.
    role = models.CharField(max_length=16, choices=Role)
    secret_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.kind} {self.uuid}"


class Event(UUIDModel):
    class State(models.TextChoices):
        PLANNED = "planned"
        OPEN = "open", "In progress"
        CLOSED = "closed"
        CANCELLED = "cancelled"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="events")
    name = models.CharField(max_length=80, validators=[validate_one_line])
    place = models.CharField(max_length=120, blank=True, validators=[validate_one_line])
    starts_on = models.DateField("first day")
    ends_on = models.DateField("last day")
    time_zone = models.CharField(max_length=64, validators=[validate_time_zone])
    day_starts_at = models.TimeField(
        "a new game day starts at",
        default=time(10),
        help_text="Daily pools are refreshed at this time each day of the event.",
    )
    praxis_bones = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(MOST_PRAXIS_BONES)]
    )
    description = models.TextField(
        "what players should know",
        blank=True,
        default="",
        validators=[MaxLengthValidator(LONGEST_DESCRIPTION)],
        help_text="Such as how to get there, and how to pay.",
    )
    price = models.PositiveIntegerField(
        "price for players",
        null=True,
        blank=True,
        validators=[MaxValueValidator(HIGHEST_PRICE)],
        help_text="A whole number. Each player starts by owing this, and crew owe nothing.",
    )
    capacity = models.PositiveIntegerField(
        "places for players",
        null=True,
        blank=True,
        validators=[MaxValueValidator(MOST_PLACES)],
        help_text="Once they are taken, players join a waiting list. Crew take none.",
    )
    register_by = models.DateField(
        "last day to register",
        null=True,
        blank=True,
        help_text="After it, only staff change a registration. If empty, it is the first day.",
    )
    state = models.CharField(max_length=9, choices=State, default=State.PLANNED)
    # A change of schedule reaches only forward, or it could clear Fatigue in the past.
    schedule_set_at = models.DateTimeField(null=True, blank=True)
    # The last reading of the clock that was trusted, and the computer's start as it then seemed.
    clock_read_at = models.DateTimeField(null=True, blank=True)
    clock_booted_at = models.DateTimeField(null=True, blank=True)
    clock_boot = models.CharField(max_length=40, blank=True, default="")

    class Meta:
        ordering = ["-starts_on", "-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(state="open"), name="one_open_event"
            )
        ]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def today(self) -> date:
        """The date where the event is held."""
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))

    @property
    def deadline(self) -> date:
        return self.register_by or self.starts_on

    @property
    def takes_registrations(self) -> bool:
        """Whether players may register, change and withdraw by themselves."""
        return self.state == self.State.PLANNED and self.today <= self.deadline


class GameDayQuerySet(models.QuerySet["GameDay"]):
    def standing(self) -> "GameDayQuerySet":
        """The days that were not taken back, oldest first."""
        return self.filter(joined_to=None).order_by("id")


class GameDay(UUIDModel):
    """The span over which Fatigue and mana are summed. A campaign's newest that stands is today.

    One that is taken back keeps its row, since entries point at it. It becomes a part of the day
    before it, and takes that day's event and number.
    """

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="days")
    # None only for the day that a campaign starts with.
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="days")
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    # The date whose scheduled start this day is, or replaces. No date gets two.
    scheduled_for = models.DateField(null=True)
    # Set once it is taken back, and always to a day that stands.
    joined_to = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="joined"
    )

    objects = GameDayQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.event}, day {self.number}" if self.event else "Before the first event"

    @property
    def counts_as(self) -> "GameDay":
        return self.joined_to or self

    @property
    def running_event(self) -> Event | None:
        return self.event if self.event and self.event.state == Event.State.OPEN else None

    @property
    def heading(self) -> str:
        """What a page calls it as today. An event's last day lasts until the next one opens."""
        return "Between events" if self.event and not self.running_event else str(self)

    def part_pks(self) -> list[int]:
        """The days that its entries name, in order: itself, and any that were joined to it."""
        return [self.pk, *_joined_to(self.pk)]


@prepared
def _joined_to(day_id: int) -> models.QuerySet[GameDay, int]:
    return GameDay.objects.filter(joined_to=day_id).order_by("id").values_list("pk", flat=True)


class AuditRecord(AppendOnly):
    """Who changed what. The ledger and the action logs are their own record."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    actor = models.ForeignKey(Member, models.PROTECT, related_name="+")
    action = models.CharField(max_length=40)
    subject = models.UUIDField(null=True)
    summary = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["subject", "campaign"], name="log_by_subject")]

    def __str__(self) -> str:
        return self.summary


class Change(models.Model):
    """A row of the change feed. Only the newest few thousand are kept."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    topic = models.CharField(max_length=40)

    def __str__(self) -> str:
        return self.topic
