from django.db import models

from larp.arena.battles.terms import Lineup, Terms
from larp.arena.topics import arena_topic
from larp.base.tabletop.serialization import from_json, to_json
from larp.campaign.campaigns.models import Member
from larp.campaign.characters.models import Character
from larp.campaign.matches.invitations import Invitation
from larp.campaign.matches.models import Match

# How much one member may start. A battle's own length is bounded by its round limit.
# Challenges issued by one character, and not yet answered.
MOST_CHALLENGES = 10
# Unfinished, against the computer or a guest.
MOST_BATTLES_ALONE = 5
LONGEST_GUEST_NAME = 40
# Named in one request. The rules allow fewer.
MOST_FIGHTERS = 60
MOST_RUNES = 20

# Of the JSON in a battle and in a challenge.
FORMAT_VERSION = 1


class Battle(Match):
    """A stored battle. `settings` holds its house numbers, board and cards."""

    class Way(models.TextChoices):
        PHONES = "phones", "Two phones"
        SHARED = "shared", "One shared device"
        GUEST = "guest", "With a guest"
        COMPUTER = "computer", "Against the computer"

    way = models.CharField(max_length=8, choices=Way)
    # Who opened it. They play a side that has no character, and the server acts in their name.
    host = models.ForeignKey(Member, models.PROTECT, related_name="+")
    title = models.TextField()
    stored_terms = models.JSONField()
    summary = models.TextField()
    # Where the log has led. Only `verify` needs earlier states, and it replays them.
    state = models.TextField()
    # Copied from the log, so that lists need not read it.
    number = models.PositiveIntegerField(default=0)
    status = models.TextField(blank=True)
    side_to_act = models.PositiveSmallIntegerField(null=True, blank=True)
    awaits_computer = models.BooleanField(default=False)
    stirred_at = models.DateTimeField(auto_now=True)
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    # What each fighter was credited with, as `larp.arena.battles.rewards.Gain`s.
    gains = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    @property
    def terms(self) -> Terms:
        return from_json(self.stored_terms, Terms)

    @property
    def sides(self) -> list["Seat"]:
        return list(self.seats.all())

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def is_between_characters(self) -> bool:
        return self.way in (self.Way.PHONES, self.Way.SHARED)

    @property
    def topic(self) -> str:
        return arena_topic(self.uuid)


class Seat(models.Model):
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="seats", db_index=False)
    side = models.PositiveSmallIntegerField()
    # As it was on the day.
    name = models.TextField()
    # None for a guest, the computer, and a member who plays as themselves.
    character = models.ForeignKey(
        Character, models.PROTECT, null=True, blank=True, related_name="+"
    )
    is_computer = models.BooleanField(default=False)
    # Its player has left the rest of deployment to the computer.
    places_itself = models.BooleanField(default=False)

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["battle", "side"], name="one_seat_per_side")]

    def __str__(self) -> str:
        return self.name


class BattleChallenge(Invitation):
    """An offer of battle, whose terms either party may change. The challenger takes side 0."""

    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    stored_terms = models.JSONField()
    # Either player's sign-in will act for both sides.
    is_shared = models.BooleanField(default=False)
    # Each is its own side's secret.
    challenger_lineup = models.JSONField(default=dict, blank=True)
    challenged_lineup = models.JSONField(default=dict, blank=True)
    battle = models.OneToOneField(
        Battle, models.PROTECT, null=True, blank=True, related_name="challenge"
    )

    def __str__(self) -> str:
        return f"{self.challenger} against {self.challenged}"

    @property
    def terms(self) -> Terms:
        return from_json(self.stored_terms, Terms)

    @property
    def version(self) -> str:
        return str(self.revision)

    @property
    def topic(self) -> str:
        return arena_topic(self.uuid)

    @property
    def is_agreed(self) -> bool:
        return all(self.has_accepted(party) for party in self.parties)

    def consent_of(self, party: Character) -> str:
        """What accepting stores. It lapses if the character changes player."""
        return f"{self.version}/{party.player_id or ''}"

    def has_accepted(self, party: Character) -> bool:
        return self.accepted_by(party) == self.consent_of(party)

    def lineup_of(self, party: Character) -> Lineup:
        return from_json(getattr(self, self._lineup_field(party)), Lineup)

    def bring(self, party: Character, lineup: Lineup) -> None:
        setattr(self, self._lineup_field(party), to_json(lineup))

    def _lineup_field(self, party: Character) -> str:
        return "challenger_lineup" if party.pk == self.challenger_id else "challenged_lineup"
