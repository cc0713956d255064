"""What the loser burns. The ledger's entries are the only record of it."""

from django.db.models import QuerySet

from dueling.duels.loaded import LoadedDuel
from dueling.table.sides import other
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.models import FATIGUE, MANA, Entry
from larp.campaign.ledger.services import append, give_back
from larp.campaign.matches.models import Action

_POOLS = {"bones": FATIGUE, "mana": MANA}


def settle(viewer: Viewer, game: LoadedDuel) -> None:
    """Burn or return the stake, after a change of status or winner. Call it in `writing()`.

    It raises no refusal, since a result must stand whatever the loser's sheet holds.
    """
    winner = game.duel.winner
    if not game.terms.stake_amount or winner == _winner_before(game):
        return
    for entry in _burned(game):
        # What staff have already given back by hand does not come back twice.
        reason = "Stake returned: the result changed"
        give_back(viewer, entry, abs(entry.amount), reason, Entry.Kind.ADJUSTMENT)
    if winner:
        _burn(viewer, game, other(winner))


def describe(game: LoadedDuel) -> str:
    """What was burned or is owed. Empty with no stake, and until there is a loser."""
    duel, terms = game.duel, game.terms
    if not duel.winner or not (terms.stake_story or terms.stake_amount):
        return ""
    loser = duel.duelist(other(duel.winner))
    if terms.stake_story:
        return f"{loser} owes the stake: {terms.stake_story}"
    entry = _burned(game).first()
    if entry is None:
        return f"{loser} had nothing left to burn for the stake."
    burned = f"{loser} burned {abs(entry.amount)} {entry.pool}"
    if abs(entry.amount) < terms.stake_amount:
        burned += f", all that was left, of a stake of {terms.stake_amount}"
    return f"{burned}. It is on the sheet: do not mark it on the paper card."


def _burn(viewer: Viewer, game: LoadedDuel, side: str) -> None:
    duel, key = game.duel, _POOLS.get(game.duel.settings["draws_on"][side])
    if key is None:
        return
    loser, today = duel.duelist(side), current_day(viewer.campaign)
    balance = balances_of(loser, today)[key]
    if (burned := min(game.terms.stake_amount, balance.available)) > 0:
        amount = burned * balance.pool.spend_sign
        reason = f"Stake in the duel with {duel.duelist(other(side))}"
        append(
            viewer, loser, balance.pool, today, Entry.Kind.STAKE, amount, reason, None, duel.uuid
        )


def _burned(game: LoadedDuel) -> QuerySet[Entry]:
    return Entry.objects.filter(contest=game.duel.uuid, reversal=None).select_related("pool")


def _winner_before(game: LoadedDuel) -> str:
    """The winner before the last change, so that confirming a result burns nothing more."""
    log = game.log
    latest = log.actions[log.last_change]
    if latest.kind == Action.UNDO:
        return log.actions[latest.data["number"]].effects["winner"] or ""
    return (log.standing[-2].effects["winner"] or "") if log.can_undo else ""
