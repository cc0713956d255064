"""Finding tournaments and where they stand. Any member of the campaign may follow one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Case, F, Max, OuterRef, QuerySet, Subquery, Sum, When

from dueling.challenges.models import Challenge
from dueling.duels.models import Duel
from dueling.tournaments import seeding
from dueling.tournaments.divisions import KINDS, Division
from dueling.tournaments.formats.games import GameOutcome
from dueling.tournaments.layout import DivisionView
from dueling.tournaments.models import FEWEST, Entry, Pairing, Separation, Tournament
from larp.base.prepared import prepared
from larp.base.refusals import Invalid, NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.models import Action

# The display looks no further back than this.
_RECENT = 6
# Over a log less its asides, how many actions stand. Each undo cancels one.
STANDING = Sum(Case(When(kind=Action.UNDO, then=-1), default=1))


@dataclass
class TournamentState:
    tournament: Tournament
    entries: list[Entry]
    pairings: list[Pairing]
    separations: list[Separation]

    @cached_property
    def divisions(self) -> list[Division]:
        """The divisions. Before the start, they are as they would be if it started now."""
        tournament, entries = self.tournament, self.entries
        if not tournament.started_at:
            present = [each for each in entries if not each.is_absent]
            entries = seeding.seeded(tournament, present, self.separations)
        divisions = []
        for number in range(1, len(tournament.division_floors) + 2):
            field = [entry for entry in entries if entry.division == number]
            pairings = [pairing for pairing in self.pairings if pairing.white.division == number]
            apart = seeding.seeds_apart(field, self.separations)
            divisions.append(KINDS[tournament.format](tournament, number, field, pairings, apart))
        return divisions

    @cached_property
    def views(self) -> list[DivisionView]:
        return [DivisionView(division) for division in self.divisions]

    @property
    def version(self) -> int:
        """A count that grows whenever a game is paired or set aside, to tell a stale page."""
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

    @property
    def can_swap(self) -> bool:
        is_stopped = self.tournament.stopped_at is not None
        return not is_stopped and any(len(each.swappable) > 1 for each in self.divisions)

    @property
    def games_in_play(self) -> int:
        return sum(game.outcome == GameOutcome.PENDING for d in self.divisions for game in d.games)

    def keeps_apart(self, entries: Collection[Entry]) -> bool:
        return any({each.first, each.second} == set(entries) for each in self.separations)

    def entered_for(self, player_id: int | None) -> list[Entry]:
        """That player's entries, less any who have left. NPCs belong to nobody."""
        present = (entry for entry in self.entries if not entry.is_absent)
        return [entry for entry in present if player_id and entry.character.player_id == player_id]

    @cached_property
    def doubling(self) -> str:
        """A warning if one player has several entries, as when a character changed hands."""
        for entry in self.entries:
            if len(own := self.entered_for(entry.character.player_id)) > 1:
                return f"One player has {' and '.join(map(str, own))}. Withdraw all but one."
        return ""

    def why_not_start(self) -> str:
        if self.doubling:
            return self.doubling
        for division in self.divisions:
            if division.size < FEWEST:
                need = f"needs at least {FEWEST} duelists, and has {division.size}."
                if division.name:
                    return f"“{division.name}” {need} Enter more, or change the divisions."
                return f"A tournament {need}"
        return ""

    def entries_seen_by(self, viewer: Viewer) -> list[Entry]:
        """The entries that the viewer may see. An NPC is hidden from players until the start."""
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


def get_state(viewer: Viewer, tournament_id: UUID) -> TournamentState:
    return states_of([get_tournament(viewer, tournament_id)])[0]


def get_entry(viewer: Viewer, state: TournamentState, entry_id: UUID) -> Entry:
    for entry in state.entries_seen_by(viewer):
        if entry.uuid == entry_id:
            return entry
    raise NotFound("entry")


def get_two_entries(
    viewer: Viewer, state: TournamentState, first: UUID, second: UUID
) -> tuple[Entry, Entry]:
    if first == second:
        raise Invalid.field("second", "Choose two different duelists.")
    return get_entry(viewer, state, first), get_entry(viewer, state, second)


def get_separation(state: TournamentState, separation_id: UUID) -> Separation:
    for separation in state.separations:
        if separation.uuid == separation_id:
            return separation
    raise NotFound("pair kept apart")


def get_pairing(state: TournamentState, pairing_id: UUID) -> Pairing:
    for pairing in state.pairings:
        if pairing.uuid == pairing_id:
            return pairing
    raise NotFound("pairing")


def find_pairing(campaign: Campaign, **lookup: object) -> Pairing | None:
    """Look up a pairing of any tournament, as that tournament's state has it."""
    found = Pairing.objects.filter(tournament__campaign=campaign, **lookup).first()
    if found is None:
        return None
    (state,) = states_of(campaign_tournaments(campaign).filter(pk=found.tournament_id))
    return get_pairing(state, found.uuid)


def get_any_pairing(viewer: Viewer, pairing_id: UUID) -> Pairing:
    pairing = find_pairing(viewer.campaign, uuid=pairing_id)
    if pairing is None:
        raise NotFound("pairing")
    return pairing


def states_of(tournaments: Iterable[Tournament]) -> list[TournamentState]:
    """Load these tournaments' states in three queries, however many there are."""
    by_pk = {tournament.pk: tournament for tournament in tournaments}
    if not by_pk:
        return []
    entry_by_pk = {entry.pk: entry for entry in _entries(*by_pk)}
    entries_of: dict[int, list[Entry]] = defaultdict(list)
    pairings_of: dict[int, list[Pairing]] = defaultdict(list)
    for entry in entry_by_pk.values():
        entry.tournament = by_pk[entry.tournament_id]
        entries_of[entry.tournament_id].append(entry)
    for pairing in _pairings_of(by_pk):
        # A late entry may have been paired between the queries.
        if {pairing.white_id, pairing.black_id or pairing.white_id} <= entry_by_pk.keys():
            pairing.tournament = by_pk[pairing.tournament_id]
            pairing.white = entry_by_pk[pairing.white_id]
            pairing.black = entry_by_pk.get(pairing.black_id or 0)
            pairings_of[pairing.tournament_id].append(pairing)
    separations_of: dict[int, list[Separation]] = defaultdict(list)
    for each in _separations(*by_pk):
        if {each.first_id, each.second_id} <= entry_by_pk.keys():
            each.first, each.second = entry_by_pk[each.first_id], entry_by_pk[each.second_id]
            separations_of[each.tournament_id].append(each)
    return [
        TournamentState(t, entries_of[pk], pairings_of[pk], separations_of[pk])
        for pk, t in by_pk.items()
    ]


@prepared
def _entries(*tournament_pks: int) -> QuerySet[Entry]:
    return Entry.objects.filter(tournament__in=tournament_pks).select_related("character")


@prepared
def _separations(*tournament_pks: int) -> QuerySet[Separation]:
    return Separation.objects.filter(tournament__in=tournament_pks)


@prepared
def _pairings(*tournament_pks: int) -> QuerySet[Any]:
    actions = Action.objects.filter(match=OuterRef("challenge__duel"), is_aside=False)
    log = actions.order_by().values("match")
    pairings = Pairing.objects.filter(tournament__in=tournament_pks).annotate(
        standing=Subquery(log.annotate(count=STANDING).values("count")),
        last_action=Subquery(log.annotate(last=Max("number")).values("last")),
        # `dueling.offline` is above this subject, so its row is reached by name.
        holder=F("challenge__duel__taken__referee__name"),
    )
    return pairings.select_related("challenge__duel").defer("challenge__duel__settings")


def _pairings_of(tournament_pks: Collection[int]) -> Iterator[Pairing]:
    """Load pairings, each knowing whether its duel has moves, and less any lapsed award."""
    for pairing in _pairings(*tournament_pks):
        # The opening always stands.
        pairing.has_moves = (pairing.standing or 0) > 1
        pairing.taken_by = pairing.holder
        if pairing.awarded_after not in (None, pairing.last_action):
            pairing.award = pairing.reason = ""
        yield pairing


def on_display(campaign: Campaign) -> list[TournamentState]:
    """The tournaments under way, or with none the one that was started last."""
    states = states_of(_last_started(campaign.pk))
    return [state for state in states if state.status == "running"] or states[:1]


@prepared
def _last_started(campaign_id: int) -> QuerySet[Tournament]:
    started = Tournament.objects.filter(campaign=campaign_id).exclude(started_at=None)
    return started.select_related("campaign").order_by("-started_at")[:_RECENT]
