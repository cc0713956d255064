"""A pending challenge as one viewer sees it."""

from dataclasses import dataclass
from functools import cached_property

from dueling.challenges.agreement import ACCEPTANCE, PRAXIS, TERMS, standing_of
from dueling.challenges.models import Challenge
from dueling.challenges.praxis import Circle, Place, circle_of, opening_items
from dueling.challenges.queries import known_terms, own_sides, referees
from dueling.duels.terms import Terms, describe_terms
from dueling.rules.words import join
from dueling.table.sides import SIDES
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.ledger.models import Stock


@dataclass(frozen=True)
class Side:
    side: str
    character: Character
    draws_on: str
    pool: int
    has_accepted: bool
    # They accepted something that has changed since.
    has_lapsed: bool
    is_own: bool
    # The pools that the viewer may switch this side to.
    alternatives: dict[str, int]


class Progress:
    def __init__(self, viewer: Viewer, challenge: Challenge) -> None:
        self.viewer, self.challenge, self.standing = viewer, challenge, standing_of(challenge)
        self.is_referee = referees(viewer, challenge)
        self.acts_for = list(SIDES) if self.is_referee else own_sides(viewer, challenge)
        self.stage, self.version = self.standing.stage, self.standing.version
        self.warning = self.standing.warning

    @cached_property
    def sides(self) -> list[Side]:
        return [self._side(side) for side in SIDES]

    @property
    def terms(self) -> Terms | None:
        return known_terms(self.viewer, self.challenge.terms) if self.challenge.revision else None

    @cached_property
    def terms_in_words(self) -> list[str]:
        return describe_terms(self.viewer, self.challenge.terms) if self.challenge.revision else []

    @cached_property
    def circle(self) -> Circle | None:
        is_due = self.stage == PRAXIS and not self.standing.problem
        return circle_of(self.challenge) if is_due else None

    @property
    def may_set_terms(self) -> bool:
        return "white" in self.acts_for and not self.challenge.is_arranged

    @property
    def to_accept(self) -> list[Side]:
        is_due = self.stage == ACCEPTANCE and not self.standing.problem
        return [s for s in self.sides if is_due and s.side in self.acts_for and not s.has_accepted]

    @property
    def is_offered(self) -> bool:
        """Whether the viewer's own duelist may accept the usual terms and play, in one step."""
        waiting = [side.character for side in self.to_accept if side.is_own]
        return len(self.standing.undecided) == 1 and any(map(self.challenge.is_offered_to, waiting))

    @cached_property
    def items(self) -> list[Stock]:
        holders = [self.challenge.duelist(side) for side in self.acts_for]
        return opening_items(self.viewer.campaign, holders)

    @property
    def own_places(self) -> list[Place]:
        """The casters whose numbers the viewer may see, and whose cards they may confirm."""
        places = self.circle.places if self.circle else []
        return [each for each in places if self.is_referee or plays(self.viewer, each.character)]

    @property
    def is_stuck(self) -> bool:
        """Whether the Praxis is known to fall short, from what the viewer may see."""
        circle, seen = self.circle, self.own_places
        if circle is None or any(place not in seen for place in circle.awaited):
            return False
        return bool(circle.requirement.shortfall(place.available for place in circle.places))

    @property
    def next_step(self) -> str:
        """Who must do what."""
        challenge, campaign, circle = self.challenge, self.viewer.campaign, self.circle
        if self.standing.problem:
            return self.standing.problem
        if self.stage == TERMS:
            return f"{challenge.white} must set the terms."
        if circle is None:
            names = [challenge.duelist(side).name for side in self.standing.undecided]
            return f"{join(names, 'and')} must accept the terms."
        if not circle.shortfall:
            return f"The {campaign.praxis_term} is ready. Either duelist opens the duel."
        if self.is_stuck:
            short = circle.requirement.shortfall(place.available for place in circle.places)
            return f"The {campaign.praxis_term} needs {short.words(campaign)}."
        names = [str(place.character) for place in circle.awaited]
        return f"{join(names, 'and')} must confirm their {campaign.fatigue_term}."

    def _side(self, side: str) -> Side:
        challenge, standing = self.challenge, self.standing
        seat, has_accepted = standing.seats[side], side not in standing.undecided
        is_fixed = challenge.is_arranged and challenge.draws_on(side) and not self.is_referee
        choices = standing.choices[side] if side in self.acts_for and not is_fixed else {}
        return Side(
            side,
            seat.character,
            seat.draws_on,
            getattr(standing.pools, side),
            has_accepted,
            has_lapsed=not has_accepted and bool(challenge.accepted_by(seat.character)),
            is_own=plays(self.viewer, seat.character),
            alternatives={kind: pool for kind, pool in choices.items() if kind != seat.draws_on},
        )
