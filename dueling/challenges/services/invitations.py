from dueling.challenges.access import require_acts_for
from dueling.challenges.agreement import standing_of
from dueling.challenges.models import Challenge
from dueling.challenges.services.common import announce, settle_precedence
from dueling.challenges.services.terms import accept, set_terms
from dueling.duels.access import require_impartial
from dueling.duels.seats import seat
from dueling.duels.services.opening import seatable
from dueling.duels.terms import Terms, check_terms
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.invitations import require_challengeable


@writing()
def issue(
    viewer: Viewer,
    challenger: Character,
    challenged: Character,
    is_ranked: bool = False,
    draws_on: str = "",
) -> Challenge:
    """Challenge someone, as the challenger's player or an impartial referee.

    `draws_on` is the challenger's pool.
    """
    return _issue(viewer, challenger, challenged, is_ranked, draws_on, "")


@writing()
def record(
    viewer: Viewer,
    challenger: Character,
    challenged: Character,
    terms: Terms,
    challenger_draws_on: str = "",
    challenged_draws_on: str = "",
    is_accepted: bool = True,
) -> Challenge:
    """Record a challenge and its terms in one step, as they were spoken before a referee."""
    require_impartial(viewer, challenger, challenged)
    pools = challenger_draws_on, challenged_draws_on
    challenge = _issue(viewer, challenger, challenged, terms.is_ranked, *pools)
    challenge = set_terms(viewer, challenge, terms)
    return accept(viewer, challenge, standing_of(challenge).version) if is_accepted else challenge


@writing()
def arrange(
    viewer: Viewer,
    white: Character,
    black: Character,
    terms: Terms,
    white_draws_on: str = "",
    black_draws_on: str = "",
) -> Challenge:
    """Make a challenge with its colours and terms fixed, which waits only to be opened.

    The referee need not be impartial, since they may play in a tournament that they run.
    """
    viewer.require(Role.REFEREE)
    white, black = seatable(viewer, white, "white"), seatable(viewer, black, "black")
    if white == black:
        raise Invalid.field("black", f"{black} cannot play both sides.")
    check_terms(viewer.campaign, terms)
    challenge = _draft(viewer, white, black, terms, white_draws_on, black_draws_on)
    challenge.is_arranged = True
    challenge.revise()
    return announce(viewer, challenge, "arranged", "paired")


def _issue(
    viewer: Viewer,
    challenger: Character,
    challenged: Character,
    is_ranked: bool,
    challenger_draws_on: str,
    challenged_draws_on: str,
) -> Challenge:
    black = require_challengeable(viewer, challenger, "challenger")
    white = require_challengeable(viewer, challenged, "challenged")
    proposed = Challenge(challenger=black, challenged=white)
    require_acts_for(viewer, proposed, black)
    proposed.require_new("Duels")
    terms = Terms(is_ranked=is_ranked)
    challenge = _draft(viewer, white, black, terms, challenged_draws_on, challenger_draws_on)
    settle_precedence(challenge)
    return announce(viewer, challenge, "issued", f"{black} issued the challenge")


def _draft(
    viewer: Viewer,
    white: Character,
    black: Character,
    terms: Terms,
    white_draws_on: str,
    black_draws_on: str,
) -> Challenge:
    return Challenge(
        campaign=viewer.campaign,
        challenged=white,
        challenger=black,
        stored_terms=terms.to_json(),
        white_draws_on=white_draws_on and seat(white, white_draws_on).draws_on,
        black_draws_on=black_draws_on and seat(black, black_draws_on).draws_on,
    )
