"""A phone's copy beside what the site has. Nothing here writes.

It reads both duelists' grimoires, so it first requires a referee who is impartial.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from dueling import rules
from dueling.challenges.agreement import chosen_seat, standing_of, starting_pools
from dueling.challenges.queries import known_terms
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.queries import campaign_duels, pools_of, require_impartial
from dueling.duels.seats import Seat, duelist
from dueling.duels.terms import Terms, check_terms
from dueling.offline.games import open_pairings
from dueling.offline.models import PhoneCopy, TakenDuel
from dueling.offline.steps import Steps, leads_to, moves_in, steps_in
from dueling.records.imports import transcribe
from dueling.records.score_sheets import IllegalEntry, lost_on_time
from dueling.rules.piece import PAWN, WIZARD
from dueling.rules.status import Status
from dueling.rules.words import join
from dueling.table.changes import RULINGS, Change, as_played
from dueling.table.lines import shared_length
from dueling.table.sides import SIDES
from dueling.table.snapshot import Snapshot
from dueling.tournaments.models import Pairing
from dueling.tournaments.queries import find_pairing
from dueling.traditions.queries import get_tradition
from larp.base.refusals import Invalid
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas.queries import formulas_known_to
from larp.campaign.matches.invitations import share_a_player

# Each kind of fault, in words that any referee may read.
SUMMARIES = {
    "partial": "Another referee must look at it.",
    "no_such_duelist": "The site does not have one of its duelists.",
    "other_duelists": "The site has other duelists or colours for this game.",
    "absent": "One of its duelists is no longer active.",
    "which_game": "It may be the game for which these two are paired.",
    "game_lost": "The site no longer has the tournament game that it was begun from.",
    "set_aside": "Its tournament game was set aside.",
    "called_off": "Its tournament game cannot be played.",
    "forfeited": "Its tournament game has been awarded.",
    "other_terms": "The site has other terms.",
    "other_budget": "The site has another budget.",
    "formula_lacking": "It uses a formula that its duelist lacks.",
    "card_differs": "A card on the phone differs from the site's.",
    "other_moves": "The site has other moves.",
    "other_result": "The site has another result.",
    "illegal": "The site refuses one of its actions.",
    "other_ending": "By the site's rules it has not ended.",
}


@dataclass(frozen=True)
class Fault:
    code: str
    message: str
    # Whether it rules out counting the copy here, whatever a referee says.
    is_final: bool = False
    # The card at fault, as the phone has it.
    card: rules.Formula | None = None


@dataclass
class Replay:
    """A copy's moves under one setup, as far as they are legal."""

    opening: Snapshot
    steps: list[Change] = field(default_factory=list)
    refusal: IllegalEntry | None = None

    @classmethod
    def of(cls, record: rules.Record) -> "Replay":
        replay = cls(Snapshot.of(rules.Duel(record.setup), ""))
        try:
            for step in transcribe(record, {}):
                replay.steps.append(step)
        except IllegalEntry as refusal:
            replay.refusal = refusal
        return replay

    @property
    def last(self) -> Snapshot:
        return self.steps[-1].snapshot if self.steps else self.opening


class Comparison:
    """Where a copy belongs on the site, and what is in the way of counting it there."""

    def __init__(self, viewer: Viewer, copy: PhoneCopy, instead: Pairing | None = None) -> None:
        """With `instead`, it is compared as if it had been begun from that game."""
        require_impartial(viewer, *copy.duelists)
        self.viewer, self.copy, self.sent = viewer, copy, copy.sent
        self.pairing, self.duel = (instead, instead.duel) if instead else self._find_place()

    def _find_place(self) -> tuple[Pairing | None, Duel | None]:
        campaign, duel = self.viewer.campaign, self.copy.duel
        if duel is None and self.sent.duel:
            duel = campaign_duels(campaign).filter(uuid=self.sent.duel).first()
        if duel:
            return find_pairing(campaign, challenge__duel=duel), duel
        pairing = find_pairing(campaign, uuid=self.sent.pairing) if self.sent.pairing else None
        return pairing, pairing.duel if pairing else None

    @cached_property
    def game(self) -> LoadedDuel | None:
        if self.duel is None:
            return None
        return LoadedDuel(campaign_duels(self.viewer.campaign).defer(None).get(pk=self.duel.pk))

    @property
    def is_own_record(self) -> bool:
        """Whether its duel is the friendly record that a referee made of this very copy."""
        return bool(self.game and self.game.settings.get("phone_copy") == str(self.copy.uuid))

    @cached_property
    def duelists(self) -> list[Character]:
        """White and Black, as the site has them for this game."""
        if self.game:
            return [self.game.duel.white, self.game.duel.black]
        return self.pairing.characters if self.pairing else self.copy.duelists

    @cached_property
    def paired_game(self) -> Pairing | None:
        """A tournament game of the same two, not yet begun, that a copy with no game could be."""
        has_place = not self.pairing.is_set_aside if self.pairing else self.duel is not None
        if has_place or self.sent.is_separate:
            return None
        untouched = (each for each in open_pairings(self.viewer.campaign) if each.is_untouched)
        return next(
            (each for each in untouched if {*each.characters} == {*self.copy.duelists}), None
        )

    @cached_property
    def terms(self) -> Terms:
        if self.game:
            return self.game.terms
        if self.pairing:
            return self.pairing.tournament.terms
        # A ban of what the viewer has not met is dropped, or it could test a guess.
        return known_terms(self.viewer, self.sent.own_terms)

    @cached_property
    def seats(self) -> list[Seat]:
        """White's and Black's, for a duel that is yet to open."""
        if self.pairing and self.pairing.challenge:
            return list(standing_of(self.pairing.challenge).seats.values())
        pools = pools_of(self.viewer, self.duelists)
        return [
            chosen_seat(character, pools[character], self.sent.seat(side)["draws_on"])
            for side, character in zip(SIDES, self.duelists, strict=True)
        ]

    @cached_property
    def setup(self) -> rules.Setup:
        """The real budgets and grimoires: as frozen, or as they would be if it opened now."""
        if self.game:
            return self.game.setup
        terms, (white, black) = self.terms, self.seats
        tradition = get_tradition(self.viewer.campaign, terms.tradition)
        pools = starting_pools(white, black, terms, tradition)
        return rules.Setup(
            as_played(tradition),
            duelist(pools.white, formulas_known_to(white.character), terms),
            duelist(pools.black, formulas_known_to(black.character), terms),
            terms.max_summons,
        )

    @cached_property
    def on_phone(self) -> Replay:
        return Replay.of(self.sent.record)

    @cached_property
    def on_site(self) -> Replay:
        return Replay.of(replace(self.sent.record, setup=self.setup))

    @cached_property
    def site_steps(self) -> Steps:
        return steps_in(self.game) if self.game else []

    @cached_property
    def phone_end(self) -> Snapshot:
        """How the phone's copy stands."""
        last, steps = self.on_phone.last, self.sent.steps
        if steps == moves_in(steps):
            return last
        return replace(last, status=steps[-1]["status"], winner=steps[-1]["winner"])

    @cached_property
    def _base(self) -> Steps | None:
        """The steps on which the phone and the site last agreed, if that is known."""
        copy, duel = self.copy, self.duel
        if duel and copy.duel_id == duel.pk and copy.counted_steps is not None:
            return list(copy.counted_steps)
        if duel and self.sent.duel == str(duel.uuid):
            taken = TakenDuel.objects.filter(duel=duel, referee=copy.sender).first()
            return list(taken.steps) if taken else None
        return None

    @cached_property
    def _has_same_result(self) -> bool:
        if self.game is None:
            return False
        ends = self.game.now, self.phone_end
        is_decided = all(each.is_over and each.status != Status.VOID for each in ends)
        return is_decided and ends[0].winner == ends[1].winner

    @cached_property
    def is_nothing_new(self) -> bool:
        """Whether the site has all that the copy says, or has gone on from it."""
        site, phone, base = self.site_steps, self.sent.steps, self._base
        if self._has_same_result and moves_in(phone) in (moves_in(site), []):
            return True
        return phone in (site, base) or (leads_to(base or [], phone) and leads_to(phone, site))

    @cached_property
    def _overwrites_nothing(self) -> bool:
        """Whether the site has nothing of its own that the copy would replace."""
        if self.game is None:
            return True
        site, base = self.site_steps, self._base
        # The site's clock runs on when play moves to wood, and word of a result may come first.
        is_reported = self.game.now.status == Status.REPORTED and self._has_same_result
        if lost_on_time(self.game) or is_reported:
            site = site[:-1]
        is_extended = leads_to(base or [], site) and leads_to(site, self.sent.steps)
        return is_extended or base in (site, self.site_steps)

    @cached_property
    def faults(self) -> list[Fault]:
        """All that is in the way. Grimoires are read only once the duelists are beyond doubt."""
        faults = list(self._faults_of_duelists())
        if any(each.is_final for each in faults) or self.is_nothing_new:
            return faults
        faults += self._faults_of_place()
        if any(each.is_final for each in faults):
            return faults
        cards = list(self._faults_of_cards())
        return [
            *faults,
            *self._faults_of_steps(),
            *self._faults_of_setup(),
            *cards,
            *self._faults_of_play(cards),
        ]

    @property
    def can_count(self) -> bool:
        """Whether a referee could overrule every fault."""
        return not any(each.is_final for each in self.faults)

    def _faults_of_duelists(self) -> Iterator[Fault]:
        copy = self.copy
        if copy.was_partial:
            message = f"{copy.sender} sent it while playing, or dueling against, one of the two."
            yield Fault("partial", message)
        missing = [side for side in SIDES if copy.duelist(side) is None]
        for side in missing:
            message = f"The site has no {copy.name_of(side)}, who may have been merged or deleted."
            yield Fault("no_such_duelist", message, is_final=True)
        if missing:
            return
        if copy.white == copy.black:
            yield Fault("other_duelists", f"{copy.white} cannot play both sides.", is_final=True)
        elif self.duelists != copy.duelists:
            seats = zip(self.duelists, ("White", "Black"), strict=False)
            message = f"The site has {join(f'{each} as {side}' for each, side in seats)} here."
            yield Fault("other_duelists", message, is_final=True)

    def _faults_of_place(self) -> Iterator[Fault]:
        pairing = self.pairing
        if pairing:
            if pairing.is_set_aside:
                yield Fault("set_aside", f"{pairing.title} was set aside.", is_final=True)
            elif why := why_closed(pairing):
                yield Fault("called_off", why, is_final=True)
            elif pairing.award:
                yield Fault("forfeited", f"{pairing.title} was {_describe_award(pairing)}.")
        elif self.duel is None:
            if self.sent.pairing:
                yield Fault("game_lost", SUMMARIES["game_lost"])
            elif self.paired_game:
                yield Fault("which_game", f"These two are paired in {self.paired_game.title}.")
            for each in self.duelists:
                if not each.is_active:
                    yield Fault("absent", f"{each} is {each.status}.")
        if self.duel is None and self.why_unplayable:
            yield Fault("other_terms", self.why_unplayable, is_final=True)

    @cached_property
    def why_unplayable(self) -> str:
        """Why no duel could open on its terms. Empty if one could."""
        if self.terms.is_ranked and share_a_player(*self.duelists):
            return "One player has both duelists, so it cannot be ranked."
        try:
            check_terms(self.viewer.campaign, self.terms)
        except Invalid as refusal:
            reasons = " ".join(reason for each in refusal.fields.values() for reason in each)
            return f"Its terms cannot be played. {reasons}"
        return ""

    def _faults_of_steps(self) -> Iterator[Fault]:
        if self.game is None or self._overwrites_nothing:
            return
        site, phone = self.site_steps, self.sent.steps
        shared = shared_length(site, phone)
        if self.game.now.is_over and shared >= min(len(moves_in(site)), len(moves_in(phone))):
            here, there = self.game.now.situation, self.phone_end.situation
            yield Fault("other_result", f"On the site: {here} On the phone: {there}")
        elif shared == 0 and phone and "position" in phone[0]:
            message = (
                "The phone began from a position that was set up, and so lacks the site's moves. "
                "If play went on at the table, the phone's copy is the later."
            )
            yield Fault("other_moves", message)
        else:
            yield Fault(
                "other_moves", f"The site and the phone differ from action {shared + 1} on."
            )

    def _faults_of_setup(self) -> Iterator[Fault]:
        ours, theirs = self.setup, self.sent.record.setup
        if (ours.tradition, ours.cap) != (theirs.tradition, theirs.cap):
            message = "The site has another tradition or another limit on summons for this duel."
            yield Fault("other_terms", message)
        for character, color in zip(self.duelists, SIDES.values(), strict=True):
            here, there = ours.duelist(color).pool, theirs.duelist(color).pool
            if here != there and ours.cap:
                message = f"{character} has a budget of {here}, and had {there} on the phone."
                yield Fault("other_budget", message)

    def _faults_of_cards(self) -> Iterator[Fault]:
        """Only cards that reached the board count, and no fault tells what the real one says."""
        shown = _shown_in(self.on_phone)
        for character, (side, color) in zip(self.duelists, SIDES.items(), strict=True):
            for code in sorted(shown[side]):
                typed = self.sent.record.setup.duelist(color).grimoire[code]
                real = self.setup.duelist(color).grimoire.get(code)
                if real is None:
                    when = " when the duel opened" if self.game else ""
                    message = f"{character} had no formula with the code {code}{when}."
                    yield Fault("formula_lacking", message, is_final=True, card=typed)
                elif parts := _differences(typed, real):
                    message = f"{character}'s {code} has another {join(parts)} on the site."
                    yield Fault("card_differs", message, card=typed)

    def _faults_of_play(self, cards: list[Fault]) -> Iterator[Fault]:
        if any(each.is_final for each in cards):
            return
        replay, steps = self.on_site, self.sent.steps
        ending = next((step for step in steps if "status" in step), None)
        if refusal := replay.refusal:
            # The reason could tell how the real card moves, or what it costs.
            reason = "The site's cards do not allow it." if cards else refusal.reason
            yield Fault("illegal", f"{refusal.heading}: {reason}", is_final=True)
        elif ending and replay.last.is_over and ending["status"] not in RULINGS:
            message = f"It had ended before its result was given: {replay.last.situation}"
            yield Fault("illegal", message, is_final=True)
        elif not ending and self.phone_end.is_over and not replay.last.is_over:
            message = (
                f"On the phone: {self.phone_end.situation} With the real grimoires and budgets "
                "it goes on, so it would be stored as unfinished."
            )
            yield Fault("other_ending", message)


def why_closed(pairing: Pairing) -> str:
    """Why a game that was not set aside can take no result. Empty if it can."""
    if pairing.has_duel:
        return ""
    if pairing.duel and not pairing.award:
        return ""
    if pairing.tournament.stopped_at:
        return f"{pairing.tournament} was stopped before this game had a result."
    if pairing.obstacle:
        return f"{pairing.obstacle} {pairing.title}."
    return "" if pairing.is_waiting or pairing.award else f"{pairing.title} was called off."


def _describe_award(pairing: Pairing) -> str:
    winner = {"white": pairing.white, "black": pairing.black}.get(pairing.award, "neither")
    return f"awarded to {winner}" + (f" ({pairing.reason})" if pairing.reason else "")


def _shown_in(replay: Replay) -> Mapping[str, set[str]]:
    """The codes that each side has cast, or has had on the board."""
    shown: dict[str, set[str]] = {side: set() for side in SIDES}
    for step in replay.steps:
        position: Mapping[str, Any] = step.snapshot.position
        for side, kind in map(str.split, position["pieces"].values()):
            shown[side] |= {kind, *position["cast"][side]} - {WIZARD, PAWN}
    return shown


def _differences(typed: rules.Formula, real: rules.Formula) -> list[str]:
    """The parts of a card that differ. A movement may be spelt in more than one way."""
    is_alike = {
        "movement": {*typed.movement.terms} == {*real.movement.terms},
        "cost": typed.cost == real.cost,
        "limit": typed.limit == real.limit,
    }
    return [part for part, is_same in is_alike.items() if not is_same]
