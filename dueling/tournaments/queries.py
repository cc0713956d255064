"""Finding tournaments and where they stand. Any member of the campaign may follow one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from dueling.challenges.models import Challenge
from dueling.duels.models import Duel
from dueling.tournaments import seeding
from dueling.tournaments.divisions import KINDS, Division
from dueling.tournaments.layout import DivisionView
from dueling.tournaments.models import FEWEST, Entry, Pairing, Tournament
from larp.campaigns.models import Campaign
from larp.campaigns.viewer import Viewer
from larp.core.refusals import NotFound
from larp.matches.models import Action

# The display looks no further back than this.
_RECENT = 6


@dataclass
class State:
    tournament: Tournament
    entries: list[Entry]
    pairings: list[Pairing]

    @cached_property
    def divisions(self) -> list[Division]:
        """Before the start, they are as they would be if it started now."""
        tournament, entries = self.tournament, self.entries
        if not tournament.started_at:
            entries = seeding.seeded(tournament, [each for each in entries if not each.is_absent])
        return [
            KINDS[tournament.format](
                tournament,
                number,
                [entry for entry in entries if entry.division == number],
                [pairing for pairing in self.pairings if pairing.white.division == number],
            )
            for number in range(1, len(tournament.division_floors) + 2)
        ]

    @cached_property
    def views(self) -> list[DivisionView]:
        return [DivisionView(division) for division in self.divisions]

    @property
    def version(self) -> int:
        """Grows whenever anything is paired or set aside, so that a stale page can be told."""
        return sum(1 + pairing.is_set_aside for pairing in self.pairings)

    @property
    def status(self) -> str:
        if not self.tournament.started_at:
            return "called_off" if self.tournament.stopped_at else "open"
        return "finished" if all(each.is_over for each in self.divisions) else "running"

    @property
    def is_due(self) -> bool:
        return self.status == "running" and any(each.is_due for each in self.divisions)

    @property
    def next_step(self) -> str:
        """What pairing would do now, for its button."""
        if not self.tournament.started_at:
            return "Pair the first round"
        if not any(each.is_ready for each in self.divisions):
            return "Pair void games again"
        return "Pair the next games" if self.tournament.is_knockout else "Pair the next round"

    @property
    def winners(self) -> list[Entry]:
        divisions = self.divisions if self.tournament.started_at else []
        return [winner for each in divisions if (winner := each.winner)]

    def why_not_start(self) -> str:
        for division in self.divisions:
            if division.size < FEWEST:
                need = f"needs at least {FEWEST} duelists, and has {division.size}."
                if division.name:
                    return f"“{division.name}” {need} Enter more, or change the divisions."
                return f"A tournament {need}"
        return ""

    def entries_seen_by(self, viewer: Viewer) -> list[Entry]:
        """An NPC stays a surprise to players until the start."""
        is_open = viewer.is_referee or self.tournament.started_at
        return [entry for entry in self.entries if is_open or entry.character.player_id]


def campaign_tournaments(campaign: Campaign) -> QuerySet[Tournament]:
    return Tournament.objects.filter(campaign=campaign).select_related("campaign")


def get_tournament(viewer: Viewer, tournament_id: UUID) -> Tournament:
    tournament = campaign_tournaments(viewer.campaign).filter(uuid=tournament_id).first()
    if tournament is None:
        raise NotFound("tournament")
    return tournament


def tournament_of(duel: Duel) -> Tournament | None:
    return Tournament.objects.filter(pairings__challenge__duel=duel).first()


def tournament_behind(challenge: Challenge) -> Tournament | None:
    return Tournament.objects.filter(pairings__challenge=challenge).first()


def get_state(viewer: Viewer, tournament_id: UUID) -> State:
    return states_of([get_tournament(viewer, tournament_id)])[0]


def get_entry(viewer: Viewer, state: State, entry_id: UUID) -> Entry:
    for entry in state.entries_seen_by(viewer):
        if entry.uuid == entry_id:
            return entry
    raise NotFound("entry")


def get_pairing(state: State, pairing_id: UUID) -> Pairing:
    for pairing in state.pairings:
        if pairing.uuid == pairing_id:
            return pairing
    raise NotFound("pairing")


def states_of(tournaments: Iterable[Tournament]) -> list[State]:
    """In two queries, however many there are."""
    by_pk = {tournament.pk: tournament for tournament in tournaments}
    entries = Entry.objects.filter(tournament__in=by_pk).select_related("character")
    entry_by_pk = {entry.pk: entry for entry in entries}
    entries_of: dict[int, list[Entry]] = defaultdict(list)
    pairings_of: dict[int, list[Pairing]] = defaultdict(list)
    for entry in entry_by_pk.values():
        entry.tournament = by_pk[entry.tournament_id]
        entries_of[entry.tournament_id].append(entry)
    pairings = Pairing.objects.filter(tournament__in=by_pk).select_related("challenge__duel")
    moves = Action.objects.filter(match=OuterRef("challenge__duel"), number__gt=0, is_aside=False)
    for pairing in pairings.annotate(moved=Exists(moves)).defer("challenge__duel__settings"):
        pairing.has_moves = pairing.moved
        # A late entry may have been paired between the two queries.
        if {pairing.white_id, pairing.black_id or pairing.white_id} <= entry_by_pk.keys():
            pairing.tournament = by_pk[pairing.tournament_id]
            pairing.white = entry_by_pk[pairing.white_id]
            pairing.black = entry_by_pk.get(pairing.black_id or 0)
            pairings_of[pairing.tournament_id].append(pairing)
    return [State(each, entries_of[pk], pairings_of[pk]) for pk, each in by_pk.items()]


def on_display(campaign: Campaign) -> list[State]:
    """Those under way. With none, the one that was started last."""
    started = campaign_tournaments(campaign).exclude(started_at=None).order_by("-started_at")
    states = states_of(started[:_RECENT])
    return [state for state in states if state.status == "running"] or states[:1]
