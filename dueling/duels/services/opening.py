from dueling import rules
from dueling.duels import seats
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import FORMAT_VERSION, Duel
from dueling.duels.proceedings import Clock, Proceedings
from dueling.duels.queries import require_impartial
from dueling.duels.seats import Seat
from dueling.duels.services.action_log import record_step, ticked
from dueling.duels.terms import Terms, check_terms
from dueling.table import changes
from dueling.table.sides import SIDES
from dueling.traditions.queries import get_tradition, require_current
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas.queries import formulas_known_to
from larp.campaign.matches.invitations import share_a_player


@writing()
def start_duel(
    viewer: Viewer,
    white: Character,
    black: Character,
    tradition: str = "arcane",
    white_draws_on: str = "",
    black_draws_on: str = "",
) -> Duel:
    """Start a referee's quick duel: friendly, with no clock, stake or opening ritual."""
    white, black = seatable(viewer, white, "white"), seatable(viewer, black, "black")
    require_impartial(viewer, white, black)
    require_current(viewer.campaign, tradition)
    return begin_duel(
        viewer,
        seats.seat(white, white_draws_on, "white_draws_on"),
        seats.seat(black, black_draws_on, "black_draws_on"),
        Terms(tradition=tradition),
    )


def seatable(viewer: Viewer, character: Character, field: str) -> Character:
    """The character as they are now, if they can duel."""
    active = viewer.campaign.characters.filter(status=Character.Status.ACTIVE)
    fresh = active.filter(pk=character.pk).first()
    if fresh is None:
        raise Invalid.field(field, "Only an active character of this campaign can duel.")
    return fresh


def begin_duel(viewer: Viewer, white: Seat, black: Seat, terms: Terms, opening: str = "") -> Duel:
    """Freeze the terms, the tradition and both grimoires. `opening` is a sentence for the log.

    For services, inside `writing()`: it checks no rights.
    """
    if white.character == black.character:
        raise Invalid.field("black", f"{black.character} cannot play both sides.")
    if terms.is_ranked and share_a_player(white.character, black.character):
        both = f"{white.character} and {black.character}"
        raise Invalid.field("black", f"One player has both {both}, so this cannot be ranked.")
    check_terms(viewer.campaign, terms)
    way, duelists = get_tradition(viewer.campaign, terms.tradition), []
    cards: dict[str, object] = {}
    for each in (white, black):
        pool = min(white.pool, black.pool) if terms.level_pools else each.pool
        formulas = formulas_known_to(each.character)
        duelists.append(seats.duelist(pool + way.base_pool, formulas, terms))
        cards |= {formula.code: formula.card() for formula in formulas}
    setup = rules.Setup(changes.as_played(way), duelists[0], duelists[1], terms.max_summons)
    draws_on = {"white": white.draws_on, "black": black.draws_on}
    duel = store_duel(
        viewer.campaign,
        white.character,
        black.character,
        setup,
        terms,
        cards=cards,
        draws_on=draws_on,
    )
    game, clock = ticked(LoadedDuel(duel)), None
    if terms.clock_seconds:
        clock = Clock(dict.fromkeys(SIDES, terms.clock_seconds * 1000), game.moment)
    change = changes.opening(setup, str(duel.white), str(duel.black), opening)
    return record_step(viewer, game, *change, Proceedings(clock))


def store_duel(
    campaign: Campaign,
    white: Character,
    black: Character,
    setup: rules.Setup,
    terms: Terms,
    **frozen: object,
) -> Duel:
    """Save a duel with no action yet. `frozen` joins the setup and terms in its settings."""
    return Duel.objects.create(
        campaign=campaign,
        format_version=FORMAT_VERSION,
        settings={"setup": setup.to_json(), "terms": terms.to_json(), **frozen},
        white=white,
        black=black,
        tradition=setup.tradition.name,
        is_ranked=terms.is_ranked,
    )
