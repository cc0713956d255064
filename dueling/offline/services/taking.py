"""Taking a duel to a referee's phone, and handing it back."""

from dueling.challenges import services as challenges
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.queries import require_impartial
from dueling.duels.services.action_log import record_aside, reload
from dueling.offline.games import Impartiality
from dueling.offline.models import TakenDuel
from dueling.offline.queries import holders
from dueling.offline.steps import steps_in
from dueling.topics import DUELS
from dueling.tournaments.formats.games import GameOutcome
from dueling.tournaments.models import Pairing, Tournament
from dueling.tournaments.queries import get_pairing, get_state
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

# The kind of the asides that say where a duel is.
PHONE = "phone"
WAIVER = "It is played out of range"


@writing()
def take_on(viewer: Viewer, duel: Duel) -> Duel:
    """Let the viewer's phone hold a running duel with both hands. The site's clocks then wait."""
    game = reload(viewer, duel)
    require_impartial(viewer, game.duel.white, game.duel.black)
    game.require_running()
    if taken := TakenDuel.objects.filter(duel=duel).select_related("referee").first():
        if taken.referee == viewer.member:
            return game.duel
        raise Conflict("taken", f"{game.duel} is on {taken.referee}'s phone. Hand it back first.")
    TakenDuel.objects.create(duel=game.duel, referee=viewer.member, steps=steps_in(game))
    text = f"{viewer.member} takes the duel on, to referee it out of range."
    text += " The site's clocks wait." if game.proceedings.clock else ""
    return _note(viewer, game, "taken_on", text, holds_clocks=True)


@writing()
def take_on_game(viewer: Viewer, pairing: Pairing) -> Duel:
    """Take on a tournament's game. One that is waiting opens with no Praxis."""
    viewer.require(Role.REFEREE)
    pairing = get_pairing(get_state(viewer, pairing.tournament.uuid), pairing.uuid)
    require_impartial(viewer, *pairing.characters)
    if pairing.is_set_aside or pairing.outcome != GameOutcome.PENDING:
        raise Conflict("not_open", f"{pairing} is no longer to be played.")
    return take_on(viewer, opened(viewer, pairing))


@writing()
def take_on_round(viewer: Viewer, tournament: Tournament) -> Tournament:
    """Take on each game that has not begun, but the viewer's own and any that are kept apart."""
    viewer.require(Role.REFEREE)
    state = get_state(viewer, tournament.uuid)
    impartiality, taken = Impartiality(viewer), holders(viewer.campaign)
    free = [
        pairing
        for pairing in state.pairings
        if pairing.is_untouched
        and not (pairing.is_set_aside or pairing.hold_up or state.keeps_apart(pairing.entries))
        and not (pairing.duel and pairing.duel.pk in taken)
        and impartiality.holds(pairing.characters)
    ]
    if not free:
        raise Conflict("nothing_to_take", "No game that you may referee is left to take on.")
    for pairing in free:
        take_on(viewer, opened(viewer, pairing))
    return state.tournament


@writing()
def hand_back(viewer: Viewer, duel: Duel) -> Duel:
    """Take a duel off its phone. Any impartial referee may, since that phone may be lost."""
    game = reload(viewer, duel)
    taken = TakenDuel.objects.filter(duel=duel).select_related("referee").first()
    if taken is None or taken.referee != viewer.member:
        require_impartial(viewer, game.duel.white, game.duel.black)
    if taken is None:
        return game.duel
    taken.delete()
    text = f"{viewer.member} hands the duel back to the site"
    text += "." if taken.referee == viewer.member else f", from {taken.referee}'s phone."
    return _note(viewer, game, "handed_back", text, holds_clocks=game.proceedings.clocks_held)


def opened(viewer: Viewer, pairing: Pairing) -> Duel:
    """A game's duel, which is opened first if it was waiting."""
    assert pairing.challenge is not None
    pairing.challenge = challenges.waive(viewer, pairing.challenge, WAIVER)
    assert pairing.duel is not None
    return pairing.duel


def _note(viewer: Viewer, game: LoadedDuel, action: str, text: str, *, holds_clocks: bool) -> Duel:
    record_aside(viewer, game, PHONE, {}, text, game.proceedings.with_clocks_held(holds_clocks))
    viewer.audit(f"duel.{action}", game.duel, f"{game.duel}: {text}")
    publish(viewer.campaign.pk, DUELS)
    return game.duel
