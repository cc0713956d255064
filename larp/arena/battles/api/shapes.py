"""What the arena's endpoints take, and what they answer with: battles, challenges and teams."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from larp.arena.battles import models
from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.models import Battle, BattleChallenge
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.battles.view import BattleView
from larp.arena.rules import cards
from larp.arena.rules.actions import KINDS
from larp.arena.rules.legal import Target
from larp.arena.rules.modes import MODES, RULES
from larp.arena.rules.settings import MOST_BUDGET
from larp.arena.rules.state import Phase
from larp.arena.stables.api import StableCardSerializer
from larp.base.tabletop.serialization import to_json
from larp.campaign.api.base import StrictSerializer, Viewed, public_id
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.api import FactSerializer, LineSerializer
from larp.campaign.matches.steps import Step

_USUAL = Terms()


class CellField(serializers.ListField):
    """[q, r]."""

    child = serializers.IntegerField()

    def to_representation(self, data: Any) -> list[int]:
        return list(data)


def _side(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=1, required=False, help_text=help_text)


class BattleTermsSerializer(StrictSerializer):
    rules = serializers.ChoiceField(list(RULES), default=_USUAL.rules)
    mode = serializers.ChoiceField(list(MODES), default=_USUAL.mode)
    board = serializers.CharField(max_length=20, default=_USUAL.board)
    budget = serializers.IntegerField(
        min_value=1,
        max_value=MOST_BUDGET,
        required=False,
        help_text="In points, under Bogle rules. Else the campaign's usual one.",
    )
    is_draft = serializers.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> Terms:
        return Terms(**attrs)


class LineupSerializer(StrictSerializer):
    fighters = serializers.ListField(
        child=serializers.CharField(max_length=40),
        max_length=models.MOST_FIGHTERS,
        default=list,
        help_text="Ids from the muster. None in a draft.",
    )
    runes = serializers.ListField(
        child=serializers.CharField(max_length=20), max_length=models.MOST_RUNES, default=list
    )

    def validate(self, attrs: dict[str, Any]) -> Lineup:
        return Lineup(tuple(attrs["fighters"]), tuple(attrs["runes"]))


def _lineup() -> LineupSerializer:
    return LineupSerializer(required=False, help_text="Else the muster's suggestion.")


class ComputerBattleSerializer(StrictSerializer):
    character = serializers.UUIDField(
        required=False, help_text="With none you play as yourself, with ready-made fighters."
    )
    terms = BattleTermsSerializer()
    lineup = _lineup()


class GuestBattleSerializer(ComputerBattleSerializer):
    guest_name = serializers.CharField(max_length=models.LONGEST_GUEST_NAME, required=False)
    guest_lineup = _lineup()


class SeatedBattleSerializer(StrictSerializer):
    first = serializers.UUIDField()
    second = serializers.UUIDField()
    terms = BattleTermsSerializer()
    first_lineup = _lineup()
    second_lineup = _lineup()


class BattleOfferSerializer(StrictSerializer):
    terms = BattleTermsSerializer()
    is_shared = serializers.BooleanField(
        default=False, help_text="On one device: either player then acts for both."
    )


class NewBattleChallengeSerializer(BattleOfferSerializer):
    challenger = serializers.UUIDField()
    challenged = serializers.UUIDField()
    lineup = LineupSerializer(required=False, help_text="With one, you have accepted already.")


class BattleAcceptanceSerializer(StrictSerializer):
    character = serializers.UUIDField()
    version = serializers.CharField(max_length=32, help_text="The challenge's, as you saw it.")
    lineup = LineupSerializer()


class BattleAfterSerializer(StrictSerializer):
    after = serializers.IntegerField(min_value=0, help_text="The `number`, as you saw it.")


class BattleActionSerializer(BattleAfterSerializer):
    kind = serializers.ChoiceField(list(KINDS))
    card = serializers.IntegerField(required=False, help_text="To pick: its place in `pool`.")
    fighter = serializers.IntegerField(
        required=False, help_text="To deploy, to name as chief, or to attack."
    )
    cell = CellField(required=False, max_length=2, help_text="To deploy or move to.")
    rune = serializers.CharField(max_length=20, required=False)
    side = _side("Needed only to concede, when you act for both.")


class BattlePlacingSerializer(BattleAfterSerializer):
    side = _side("Needed only when you act for both.")


class BattleEndingSerializer(BattleAfterSerializer):
    forfeit = _side("The side that left, which loses. With none there is no result.")


class BattleFilterSerializer(serializers.Serializer[None]):
    is_over = serializers.BooleanField(allow_null=True, default=None)
    is_own = serializers.BooleanField(default=False)


class BattleSinceSerializer(serializers.Serializer[None]):
    since = serializers.IntegerField(
        min_value=-1,
        required=False,
        help_text="Give the steps after this one: -1 for all. Otherwise the latest 30.",
    )


class ArenaMusterFilterSerializer(serializers.Serializer[None]):
    character = serializers.UUIDField(required=False, help_text="Else the ready-made fighters.")
    rules = serializers.ChoiceField(list(RULES), required=False)
    board = serializers.CharField(max_length=20, required=False)
    budget = serializers.IntegerField(required=False)
    is_draft = serializers.BooleanField(default=False)


def _numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def _keys(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def _cells(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=CellField(), **options)


class BattleCardSerializer(StableCardSerializer):
    """A fighter's figures, as they were when the battle opened."""

    name = serializers.CharField()
    kind = serializers.CharField(help_text="A Bogle's type, or a Classic fighter's race.")
    look = serializers.SerializerMethodField(help_text="What it is drawn as.")
    level = serializers.IntegerField()
    points = serializers.IntegerField()
    damage_text = serializers.CharField()
    armour = serializers.IntegerField()
    attack_cost = serializers.IntegerField()
    calling = serializers.CharField(help_text="A Classic fighter's class.")
    con = serializers.IntegerField()
    dex = serializers.IntegerField()
    gear = _keys()
    facts = serializers.SerializerMethodField()

    def get_look(self, card: cards.Card) -> str:
        return card.look or card.kind

    @extend_schema_field(FactSerializer(many=True))
    def get_facts(self, card: cards.Card) -> Any:
        return to_json(cards.facts(card))


class BattleFighterSerializer(StrictSerializer):
    id = serializers.IntegerField()
    side = serializers.IntegerField()
    name = serializers.CharField()
    hp = serializers.IntegerField()
    cell = CellField(allow_null=True, help_text="Null before it is deployed, and once it is out.")
    is_out = serializers.BooleanField()
    is_defending = serializers.BooleanField()
    is_chief = serializers.BooleanField()
    runes = _keys(help_text="Those in effect.")
    initiative = serializers.IntegerField()
    knockouts = serializers.IntegerField()
    card = BattleCardSerializer()


class BattleSideSerializer(StrictSerializer):
    name = serializers.CharField(source="seat.name")
    character = serializers.UUIDField(source="seat.character.uuid", allow_null=True)
    is_computer = serializers.BooleanField(source="seat.is_computer")
    places_itself = serializers.BooleanField(source="seat.places_itself")
    is_yours = serializers.BooleanField(help_text="You act for it.")
    runes = _keys(allow_null=True, help_text="Not yet played. Null where they are a secret.")
    runes_left = serializers.IntegerField()


class BattleBoardSerializer(StrictSerializer):
    key = serializers.CharField(source="state.setup.board.key")
    name = serializers.CharField(source="state.setup.board.name")
    radius = serializers.IntegerField(source="state.setup.board.radius")
    cells = _cells(source="state.setup.board.cells", help_text="Obstacles too.")
    obstacles = _cells(source="state.setup.board.obstacles")
    homes = serializers.ListField(child=_cells(), help_text="By side.")
    hill = _cells()


class BattleWalkSerializer(StrictSerializer):
    cell = CellField()
    path = _cells(help_text="It starts at the fighter's own cell.")
    cost = serializers.IntegerField()
    attacks_after = serializers.IntegerField(help_text="Attacks left once there.")


class BattleTargetSerializer(StrictSerializer):
    fighter = serializers.IntegerField()
    chance = serializers.FloatField(help_text="To hit, from 0 to 1.")
    exact = serializers.SerializerMethodField(help_text="The same, in lowest terms.")

    def get_exact(self, target: Target) -> str:
        return f"{target.chance.numerator}/{target.chance.denominator}"


class BattleOptionsSerializer(StrictSerializer):
    """What you may do now."""

    picks = _numbers(help_text="Places in `pool`.")
    to_deploy = _numbers(help_text="Any of these fighters may go to any cell of `home`.")
    home = _cells()
    chiefs = _numbers()
    steps = BattleWalkSerializer(many=True)
    targets = BattleTargetSerializer(many=True)
    runes = _keys()
    can_defend = serializers.BooleanField()
    can_end = serializers.BooleanField()
    move_left = serializers.IntegerField()
    attacks_left = serializers.IntegerField()


class BattleOutcomeSerializer(StrictSerializer):
    winner = serializers.IntegerField(allow_null=True)
    reason = serializers.CharField(
        help_text="knockout, hill, relic, chief, rounds, conceded or abandoned."
    )
    text = serializers.CharField()


class BattleGainSerializer(StrictSerializer):
    fighter = serializers.IntegerField()
    experience = serializers.IntegerField()
    coins = serializers.IntegerField()
    level_before = serializers.IntegerField()
    level_after = serializers.IntegerField()


class BattleStepSerializer(StrictSerializer):
    number = serializers.IntegerField()
    side = serializers.IntegerField(source="data.side", allow_null=True)
    kind = serializers.CharField(help_text="An action's, or @open or @end.")
    events = serializers.ListField(source="effects.events", child=serializers.DictField())
    lines = serializers.SerializerMethodField()

    @extend_schema_field(LineSerializer(many=True))
    def get_lines(self, step: Step) -> Any:
        return step.effects["lines"]


class BattleRuneSerializer(StrictSerializer):
    name = serializers.CharField()
    effect = serializers.CharField()


class BattleSerializer(StrictSerializer):
    id = public_id()
    title = serializers.CharField()
    way = serializers.ChoiceField(Battle.Way.values)
    way_name = serializers.CharField(source="get_way_display")
    terms = BattleTermsSerializer()
    summary = serializers.CharField()
    status = serializers.CharField()
    is_over = serializers.BooleanField()
    winner = serializers.IntegerField(allow_null=True)
    side = serializers.IntegerField(source="side_to_act", allow_null=True, help_text="To act.")
    number = serializers.IntegerField(help_text="Of the newest step. Send it back as `after`.")
    topic = serializers.CharField(help_text="For live updates.")
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)


class BattleFieldSerializer(BattleSerializer):
    """The battle as you see it."""

    mode_name = serializers.CharField(source="view.mode_name")
    goal = serializers.CharField(source="view.goal")
    board = BattleBoardSerializer(source="view")
    phase = serializers.ChoiceField(get_args(Phase), source="view.state.phase")
    prompt = serializers.CharField(source="view.prompt")
    round = serializers.IntegerField(source="view.state.round")
    round_limit = serializers.IntegerField(source="view.state.setup.settings.round_limit")
    order = _numbers(source="view.state.order", help_text="Of this round's turns.")
    active = serializers.IntegerField(source="view.state.active.id", allow_null=True)
    scores = _numbers(source="view.state.scores")
    relic = CellField(source="view.state.relic", allow_null=True, help_text="If on the ground.")
    carrier = serializers.IntegerField(source="view.state.carrier", allow_null=True)
    sides = BattleSideSerializer(source="view.sides", many=True)
    runes = serializers.DictField(source="view.runes", child=BattleRuneSerializer())
    fighters = BattleFighterSerializer(source="view.state.fighters", many=True)
    pool = BattleCardSerializer(source="view.state.pool", many=True, help_text="Left to draft.")
    legal = BattleOptionsSerializer(source="view.legal", allow_null=True)
    awaits_computer = serializers.BooleanField(help_text="Ask again, and it plays on.")
    may_concede = _numbers(source="view.may_concede", help_text="For these sides.")
    may_end = serializers.BooleanField(source="view.may_end")
    outcome = BattleOutcomeSerializer(source="view.state.outcome", allow_null=True)
    gains = BattleGainSerializer(many=True)
    rewards_note = serializers.CharField(source="view.rewards_note", help_text="Why none earns.")
    steps = BattleStepSerializer(source="view.steps", many=True)


def battle_json(viewer: Viewer, battle: Battle, since: int | None = None) -> dict[str, Any]:
    """With the steps after `since`, or else the latest."""
    view = BattleView(viewer, LoadedBattle(battle), since)
    return dict(BattleFieldSerializer(Viewed(battle, view)).data)


class BattlePartySerializer(StrictSerializer):
    id = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="character.name")
    has_accepted = serializers.BooleanField()
    is_yours = serializers.BooleanField()
    lineup = LineupSerializer(allow_null=True, help_text="Null where it is a secret.")


class BattleChallengeSerializer(StrictSerializer):
    id = public_id()
    state = serializers.ChoiceField(BattleChallenge.State.values)
    terms = BattleTermsSerializer()
    is_shared = serializers.BooleanField()
    version = serializers.CharField(help_text="Send it back to accept these terms.")
    parties = BattlePartySerializer(source="view", many=True, help_text="The challenger first.")
    battle = serializers.UUIDField(source="battle.uuid", allow_null=True)
    topic = serializers.CharField()
    issued_at = serializers.DateTimeField()


class ArenaMusterSerializer(StrictSerializer):
    cards = serializers.DictField(child=BattleCardSerializer(), help_text="By id.")
    runes = serializers.ListField(child=serializers.CharField(), help_text="A key for each copy.")
    suggested = LineupSerializer()


class ArenaNameSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField()


class ArenaChoicesSerializer(StrictSerializer):
    rules = serializers.DictField(child=serializers.CharField(), help_text="Names, by key.")
    modes = serializers.DictField(child=serializers.CharField())
    boards = serializers.DictField(child=serializers.CharField())
    budget = serializers.IntegerField(help_text="The usual one.")
    characters = ArenaNameSerializer(many=True, help_text="Those whom you may field.")
    opponents = ArenaNameSerializer(many=True)
