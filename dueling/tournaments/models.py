from django.db import models

from dueling.challenges.models import Challenge
from dueling.duels.models import Duel
from dueling.duels.terms import Terms
from dueling.rules.status import Status
from dueling.tournaments.formats.games import GameOutcome
from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.matches.invitations import share_a_player

FEWEST, MOST = 3, 64
MOST_ROUNDS = 15
MOST_DIVISIONS = 6
MOST_SEPARATIONS = 64


class Tournament(UUIDModel):
    """A Swiss, round robin or knockout. Results are read from its duels, so follow rulings."""

    class Format(models.TextChoices):
        SWISS = "swiss"
        ROUND_ROBIN = "round_robin", "Round robin"
        KNOCKOUT = "knockout"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.CharField(max_length=80, validators=[validate_one_line])
    format = models.CharField(max_length=12, choices=Format.choices)
    # Of a Swiss. With none, as many as the field needs.
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    # The pool at which each division but the lowest begins, highest first.
    division_floors = models.JSONField(default=list, blank=True)
    agreed = models.JSONField()
    started_at = models.DateTimeField(null=True, blank=True)
    # Set when a referee calls it off or ends it early.
    stopped_at = models.DateTimeField(null=True, blank=True)
    # The pks of the entries that Discord was last told had won.
    posted_winners = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def terms(self) -> Terms:
        return Terms.from_json(self.agreed)

    @property
    def is_knockout(self) -> bool:
        return self.format == self.Format.KNOCKOUT

    @property
    def is_swiss(self) -> bool:
        return self.format == self.Format.SWISS

    def division_for(self, pool: int) -> int:
        return 1 + len([floor for floor in self.division_floors if pool < floor])


class Entry(UUIDModel):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entries")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # These three are fixed at the start, or on a late entry. Seeds count from 1 in each division.
    pool = models.PositiveIntegerField(default=0)
    division = models.PositiveSmallIntegerField(default=1)
    seed = models.PositiveSmallIntegerField(default=0)
    is_late = models.BooleanField(default=False)
    has_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["division", "seed", "id"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "character"], name="one_entry_each")
        ]

    def __str__(self) -> str:
        return isolated(self.character.name)

    @property
    def is_absent(self) -> bool:
        return self.has_withdrawn or not self.character.is_active


class Separation(UUIDModel):
    """Two entrants whom a referee keeps apart."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="+")
    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"


class Pairing(UUIDModel):
    class Award(models.TextChoices):
        WHITE = "white"
        BLACK = "black"
        NEITHER = "neither"

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="pairings")
    round = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField()
    white = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    # None for a bye.
    black = models.ForeignKey(Entry, models.PROTECT, related_name="+", null=True, blank=True)
    challenge = models.OneToOneField(
        Challenge, models.PROTECT, related_name="+", null=True, blank=True
    )
    # In a Swiss, the scores on which it was paired, to tell when a correction has changed them.
    scores = models.JSONField(default=list, blank=True)
    # A forfeit, or a referee's decision of a drawn knockout game.
    award = models.CharField(max_length=7, choices=Award.choices, blank=True)
    reason = models.CharField(max_length=200, blank=True)
    # The last action of its duel when it was awarded. The award lapses if the duel goes on.
    awarded_after = models.PositiveIntegerField(null=True, blank=True)
    # It no longer counts here. Its duel, if it had one, stays on the record.
    is_set_aside = models.BooleanField(default=False)

    # Whether its duel has an action that was not taken back. The query that loads it says so.
    has_moves = False
    # The name of the referee who has taken its duel on. That query gives this too.
    taken_by: str | None = None

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.white} against {self.black}" if self.black else f"{self.white}'s bye"

    @property
    def title(self) -> str:
        return f"{self.tournament}, round {self.round}, board {self.board}"

    @property
    def entries(self) -> list[Entry]:
        return [self.white, self.black] if self.black else [self.white]

    @property
    def characters(self) -> list[Character]:
        return [entry.character for entry in self.entries]

    @property
    def duel(self) -> Duel | None:
        return self.challenge.duel if self.challenge else None

    @property
    def has_duel(self) -> bool:
        """Whether it is being played or has been, to a result that stands."""
        return self.duel is not None and self.duel.status != Status.VOID

    @property
    def is_waiting(self) -> bool:
        """Whether its duel is still to be opened."""
        return self.challenge is not None and self.challenge.is_pending

    @property
    def hold_up(self) -> str:
        """Why it waits for a forfeit and cannot open. Empty if nothing is in the way."""
        return self.obstacle if self.is_waiting else ""

    @property
    def obstacle(self) -> str:
        """Why these two cannot duel. Empty if they can."""
        if absent := next((entry for entry in self.entries if entry.is_absent), None):
            return f"{absent} is {absent.character.status}, and must forfeit"
        if self.black and share_a_player(*self.characters):
            return "One player has both, so one must forfeit"
        return ""

    @property
    def is_untouched(self) -> bool:
        """Whether it is still to be played, with nothing on the site to say how it is going."""
        return self.outcome == GameOutcome.PENDING and not self.has_moves

    @property
    def outcome(self) -> GameOutcome:
        if self.has_duel and (duel := self.duel):
            if not duel.is_over:
                return GameOutcome.PENDING
            if duel.winner or not (self.award and self.tournament.is_knockout):
                return GameOutcome(duel.winner or GameOutcome.DRAW)
        if self.award == self.Award.NEITHER:
            return GameOutcome.DOUBLE_FORFEIT
        if self.award:
            return GameOutcome(f"{self.award}_awarded")
        if self.black is None:
            return GameOutcome.BYE
        return GameOutcome.PENDING if self.is_waiting else GameOutcome.VOID
