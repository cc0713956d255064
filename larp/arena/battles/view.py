"""A battle or a challenge as one viewer may see it, and battles as the tavern shows them."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from larp.arena.battles.loaded import Frozen, LoadedBattle
from larp.arena.battles.models import Battle, BattleChallenge, Seat
from larp.arena.battles.queries import campaign_battles, is_awaited, may_end, sides_of, voices
from larp.arena.battles.rewards import why_nobody_earns
from larp.arena.battles.terms import Lineup
from larp.arena.rules import legal, modes, runes
from larp.arena.rules.hexes import Cell
from larp.arena.rules.state import Battle as State
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.steps import Step

LATEST_STEPS = 30

MOST_SHOWN = 6
GONE_QUIET = timedelta(minutes=30)


@dataclass(frozen=True)
class Party:
    character: Character
    has_accepted: bool
    is_yours: bool
    # None where it is a secret.
    lineup: Lineup | None


def parties_of(viewer: Viewer, challenge: BattleChallenge) -> list[Party]:
    own = voices(viewer, challenge)
    return [
        Party(
            each,
            challenge.has_accepted(each),
            each in own,
            challenge.lineup_of(each) if each in own else None,
        )
        for each in (challenge.challenger, challenge.challenged)
    ]


@dataclass(frozen=True)
class SideView:
    seat: Seat
    is_yours: bool
    # None where they are a secret.
    runes: list[str] | None
    runes_left: int


class BattleView:
    """A battle for one viewer. `state` holds both hands of runes: show them only by `sides`."""

    def __init__(self, viewer: Viewer, fight: LoadedBattle, since: int | None = None) -> None:
        self.battle, self.state = battle, state = fight.battle, fight.state
        self.own = sides_of(viewer, battle)
        self.legal = legal.options(state) if is_awaited(viewer, battle) else None
        self.may_concede = [] if battle.is_over else self.own
        self.may_end = may_end(viewer, battle)
        self.rewards_note = why_nobody_earns(battle, state)
        first = -LATEST_STEPS if since is None else since + 1
        self.steps: list[Step] = fight.log.actions[first:]

    @property
    def sides(self) -> list[SideView]:
        return [self._side(seat) for seat in self.battle.sides]

    @property
    def prompt(self) -> str:
        return self.battle.status if self.battle.is_over else legal.prompt(self.state)

    @property
    def mode_name(self) -> str:
        return modes.MODES[self.state.setup.mode]

    @property
    def goal(self) -> str:
        return modes.goal(self.state.setup.mode, self.state.setup.settings)

    @property
    def homes(self) -> list[tuple[Cell, ...]]:
        return [self.state.setup.board.home(seat.side) for seat in self.battle.sides]

    @property
    def hill(self) -> list[Cell]:
        return list(modes.hill(self.state)) if self.state.setup.mode == "hill" else []

    @property
    def runes(self) -> dict[str, dict[str, str]]:
        settings = self.state.setup.settings
        return {
            key: {"name": rune.name, "effect": runes.effect(key, settings)}
            for key, rune in runes.RUNES.items()
        }

    def _side(self, seat: Seat) -> SideView:
        hand, is_yours = self.state.hands[seat.side], seat.side in self.own
        # A shared device is in front of both, so it shows only the hand that is in use.
        is_shown = is_yours and (len(self.own) == 1 or seat.side == self.state.side)
        return SideView(seat, is_yours, list(hand) if is_shown else None, len(hand))


@dataclass(frozen=True)
class BattleSummary:
    battle: Battle
    # With no unplayed rune in it.
    state: State
    latest: str


def glances(campaign: Campaign) -> list[BattleSummary]:
    """Running battles, newest first. Those that have gone quiet make way, until they stir again."""
    if not campaign.arena_is_on:
        return []
    running = campaign_battles(campaign).filter(ended_at=None)
    lively = running.filter(stirred_at__gt=timezone.now() - GONE_QUIET)
    return [glance_of(battle) for battle in lively[:MOST_SHOWN]]


def glance_of(battle: Battle) -> BattleSummary:
    effects = battle.actions.values_list("effects", flat=True).get(number=battle.number)
    state = Frozen.from_settings(battle.settings).public().unpack(battle.state)
    for hand in state.hands:
        hand.clear()
    return BattleSummary(battle, state, "".join(line["text"] for line in effects["lines"][-1:]))


def recent_results(campaign: Campaign, count: int) -> list[Battle]:
    """The latest finished battles between two characters."""
    if not campaign.arena_is_on:
        return []
    ways = Battle.Way.PHONES, Battle.Way.SHARED
    ended = campaign_battles(campaign).filter(ended_at__isnull=False, way__in=ways)
    return list(ended.defer("settings", "state").order_by("-ended_at")[:count])
