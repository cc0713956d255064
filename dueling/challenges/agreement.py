"""How a challenge stands now, with the pools that its duel would have and whether they are fair.

Sheets and traditions change under it, so none of this is stored.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass

from dueling import rules
from dueling.challenges.models import Challenge
from dueling.duels.seats import Seat, possible_pools
from dueling.duels.terms import Terms, check_terms
from dueling.table.sides import SIDES
from dueling.traditions.queries import get_tradition
from larp.base.refusals import Conflict, Invalid
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of_all
from larp.campaign.matches.invitations import share_a_player

# Within this, skill can make up for a smaller pool.
FAIR_GAP = 10

TERMS, ACCEPTANCE, PRAXIS = STAGES = ("terms", "acceptance", "praxis")


@dataclass(frozen=True)
class Pools:
    white: int
    black: int
    has_summons: bool = True

    @property
    def gap(self) -> int:
        return abs(self.white - self.black)

    @property
    def is_unfair(self) -> bool:
        return self.has_summons and self.gap > FAIR_GAP


def chosen_seat(character: Character, choices: Mapping[str, int], kind: str) -> Seat:
    """The seat with the chosen pool, or with the larger if no choice of theirs stands."""
    if kind not in choices:
        kind = max(choices, key=choices.__getitem__, default="")
    return Seat(character, kind, choices.get(kind, 0))


def starting_pools(
    white: Seat, black: Seat, terms: Terms, tradition: rules.Tradition | None
) -> Pools:
    """Both pools, levelled if the terms say so, and with the tradition's base."""
    own = [min(white.pool, black.pool)] * 2 if terms.level_pools else [white.pool, black.pool]
    base = tradition.base_pool if tradition else 0
    has_summons = terms.max_summons > 0 and (tradition is None or tradition.cap > 0)
    return Pools(own[0] + base, own[1] + base, has_summons)


@dataclass(frozen=True)
class Standing:
    challenge: Challenge
    seats: dict[str, Seat]
    # By side, the pools that each could choose from.
    choices: dict[str, dict[str, int]]
    # None until terms are set, and when they can no longer be played.
    tradition: rules.Tradition | None
    # Why no duel can come of it as it is.
    problem: str

    @property
    def pools(self) -> Pools:
        seats = self.seats
        return starting_pools(seats["white"], seats["black"], self.challenge.terms, self.tradition)

    @property
    def warning(self) -> str:
        pools, challenge = self.pools, self.challenge
        if not pools.is_unfair:
            return ""
        stronger = challenge.white if pools.white > pools.black else challenge.black
        return (
            f"The budgets differ by {pools.gap}, in favour of {stronger}. "
            f"Past {FAIR_GAP}, skill seldom makes up for it."
        )

    @property
    def version(self) -> str:
        """A digest of what is being accepted. Bans stay out, lest they be guessed from it."""
        seats = [(seat.character.pk, seat.draws_on, seat.pool) for seat in self.seats.values()]
        seen = [self.challenge.revision, seats, self.tradition and self.tradition.to_json()]
        return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def undecided(self) -> list[str]:
        """The sides that have yet to accept the terms as they now are."""
        challenge, version = self.challenge, self.version
        if challenge.is_arranged:
            return []
        return [side for side in SIDES if challenge.accepted_by(challenge.duelist(side)) != version]

    @property
    def stage(self) -> str:
        if self.tradition is None:
            return TERMS
        return ACCEPTANCE if self.undecided else PRAXIS

    def require_terms(self) -> None:
        self.challenge.require_pending()
        if self.problem:
            raise Conflict("cannot_be_played", self.problem)
        if self.stage == TERMS:
            raise Conflict("no_terms", f"{self.challenge.white} has not set the terms yet.")

    def require_accepted(self) -> None:
        self.require_terms()
        if names := " and ".join(self.challenge.duelist(side).name for side in self.undecided):
            raise Conflict("not_accepted", f"{names} must first accept the terms as they now are.")


def standing_of(challenge: Challenge) -> Standing:
    campaign = challenge.campaign
    balances = balances_of_all(challenge.parties, current_day(campaign))
    seats, choices, tradition, problem = {}, {}, None, ""
    if share_a_player(*challenge.parties):
        problem = f"One player has both {challenge.white} and {challenge.black}."
    for side in SIDES:
        character = challenge.duelist(side)
        choices[side] = possible_pools(character, balances[character.pk], campaign.mana_rate)
        seats[side] = chosen_seat(character, choices[side], challenge.draws_on(side))
        if not character.is_active:
            problem = f"{character} is {character.status}, and cannot duel."
    if challenge.revision:
        try:
            check_terms(campaign, challenge.terms)
            tradition = get_tradition(campaign, challenge.terms.tradition)
        except Invalid as refusal:
            reasons = " ".join(reason for each in refusal.fields.values() for reason in each)
            problem = problem or f"These terms can no longer be played. {reasons}"
    return Standing(challenge, seats, choices, tradition, problem)
