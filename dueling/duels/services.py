"""A referee's writes. Each takes `after`, the number of the last action that they have seen."""

from collections.abc import Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError

from dueling import rules
from dueling.duels import seating
from dueling.duels.access import require_impartial
from dueling.duels.game import PLAY, POSITION, RESULT, START, Game
from dueling.duels.models import FORMAT_VERSION, Duel
from dueling.duels.queries import SIDES, get_duel
from dueling.duels.snapshot import Snapshot
from dueling.duels.wording import VOID, describe_result
from larp.campaigns.days import current_day
from larp.campaigns.feed import DUELS, duel_topic, publish
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import active_characters
from larp.characters.services import disengage, engage
from larp.core.refusals import Invalid
from larp.core.transactions import writing
from larp.core.validation import validate_one_line
from larp.grimoire.queries import grimoire_of
from larp.ledger.balances import balances_of

RULINGS = ("ruling", VOID)
ENDINGS = ("resignation", "agreement", *RULINGS)


@writing()
def start_duel(
    viewer: Viewer,
    white: Character,
    black: Character,
    tradition: str = "arcane",
    white_draws_on: str = "",
    black_draws_on: str = "",
) -> Duel:
    """Freeze the tradition, and both pools and grimoires as the sheets have them now."""
    white, black = _seatable(viewer, white, "white"), _seatable(viewer, black, "black")
    if white == black:
        raise Invalid.field("black", f"{black} cannot play both sides.")
    require_impartial(viewer, white, black)
    if tradition not in rules.TRADITIONS:
        raise Invalid.field("tradition", f"Choose one of {', '.join(rules.TRADITIONS)}.")
    way, today = rules.TRADITIONS[tradition], current_day(viewer.campaign)
    duelists = {}
    cards: dict[str, object] = {}
    for side, character, choice in (
        ("white", white, white_draws_on),
        ("black", black, black_draws_on),
    ):
        balances = balances_of(character, today)
        pools = seating.possible_pools(character, balances, viewer.campaign.mana_rate)
        pool = seating.chosen_pool(character, pools, choice, f"{side}_draws_on")
        formulas = [known.formula for known in grimoire_of(viewer, character)]
        duelists[side] = seating.duelist(pool + way.base_pool, formulas)
        cards |= {formula.code: formula.card() for formula in formulas}
    setup = rules.Setup(way, duelists["white"], duelists["black"])
    duel = Duel.objects.create(
        campaign=viewer.campaign,
        format_version=FORMAT_VERSION,
        settings={"setup": setup.to_json(), "cards": cards},
        white=white,
        black=black,
        tradition=way.name,
    )
    text = f"{white} (White) faces {black} (Black) in the {way.name} tradition."
    return _append(viewer, Game(duel), START, {}, Snapshot.of(rules.Duel(setup), text))


@writing()
def play(viewer: Viewer, duel: Duel, after: int, action: str) -> Duel:
    """Play an action as typed, or raise Illegal with the reason and its squares."""
    game = _at_table(viewer, duel, after)
    played, snapshot = game.try_action(action)
    return _append(viewer, game, PLAY, {"action": str(played)}, snapshot)


@writing()
def set_position(viewer: Viewer, duel: Duel, after: int, position: Mapping[str, object]) -> Duel:
    """Make the board match the table. Repetitions are counted afresh from here."""
    game = _at_table(viewer, duel, after)
    snapshot = game.try_position(position)
    return _append(viewer, game, POSITION, {"position": snapshot.position}, snapshot)


@writing()
def end_duel(
    viewer: Viewer, duel: Duel, after: int, status: str, winner: str | None = None, reason: str = ""
) -> Duel:
    """Record a resignation, an agreed draw or a ruling. Only a ruling overturns a result."""
    game = _at_table(viewer, duel, after)
    if status not in RULINGS:
        game.require_running()
    text = _describe_ending(viewer, status, winner, reason)
    snapshot = replace(game.now, text=text, status=status, winner=winner)
    data = {"status": status, "winner": winner, "reason": reason}
    return _append(viewer, game, RESULT, data, snapshot)


@writing()
def take_back(viewer: Viewer, duel: Duel, after: int) -> Duel:
    """Cancel the last standing action, whether a move, a summon, a correction or a result."""
    game = _at_table(viewer, duel, after)
    game.log.undo(viewer, {"text": f"Taken back: {game.now.text}"})
    return _follow_log(game)


def _seatable(viewer: Viewer, character: Character, side: str) -> Character:
    fresh = active_characters(viewer).filter(pk=character.pk).first()
    if fresh is None:
        raise Invalid.field(side, "Only an active character of this campaign can duel.")
    return fresh


def _at_table(viewer: Viewer, duel: Duel, after: int) -> Game:
    duel = get_duel(viewer, duel.uuid)
    require_impartial(viewer, duel.white, duel.black)
    game = Game(duel)
    game.log.require_at(after)
    return game


def _describe_ending(viewer: Viewer, status: str, winner: str | None, reason: str) -> str:
    if status not in ENDINGS:
        raise Invalid.field("status", f"Choose one of {', '.join(ENDINGS)}.")
    if winner not in (None, *SIDES):
        raise Invalid.field("winner", "The winner is white, black or nobody.")
    try:
        validate_one_line(reason)
    except ValidationError as error:
        raise Invalid({"reason": error.messages}) from error
    if winner and status in ("agreement", VOID):
        raise Invalid.field("winner", "A duel that ends this way has no winner.")
    if status in RULINGS:
        if not reason:
            raise Invalid.field("reason", "A ruling needs a reason.")
        return (
            f"{describe_result(status, winner and winner.capitalize())} ({viewer.member}): {reason}"
        )
    if status == "agreement":
        return "Both agree to a draw."
    if winner is None:
        raise Invalid.field("winner", "Say who wins by the resignation.")
    return f"{'Black' if winner == 'white' else 'White'} resigns."


def _append(
    viewer: Viewer, game: Game, kind: str, data: Mapping[str, object], snapshot: Snapshot
) -> Duel:
    game.log.append(viewer, kind, data, snapshot.to_json())
    return _follow_log(game)


def _follow_log(game: Game) -> Duel:
    """Bring the duel's row, and who counts as dueling, into line with its log."""
    duel, now = game.duel, game.now
    publish(duel.campaign_id, DUELS, duel_topic(duel.uuid))
    if (duel.status, duel.winner) != (now.status, now.winner or ""):
        duel.status, duel.winner = now.status, now.winner or ""
        duel.save(update_fields=["status", "winner"])
        publish(duel.campaign_id, duel.white.uuid, duel.black.uuid)
        if duel.is_over:
            disengage(duel.uuid)
        else:
            engage(duel.uuid, duel.white, duel.black)
    return duel
