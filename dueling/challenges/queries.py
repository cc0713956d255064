"""Finding challenges, who may speak for whom in one, and which bans they may set and read.

Bans go only as far as the viewer knows the formulas that they name.
"""

from dataclasses import replace
from uuid import UUID

from django.db.models import Q, QuerySet

from dueling.challenges.models import Caster, Challenge
from dueling.duels.queries import partiality, require_impartial
from dueling.duels.terms import Terms, check_terms
from dueling.table.sides import SIDES
from larp.base.prepared import prepared
from larp.base.refusals import Forbidden, Invalid, NotFound
from larp.base.validation import name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.formulas.queries import formulas_as_seen


def open_challenges(viewer: Viewer) -> QuerySet[Challenge]:
    """Pending challenges that the viewer duels in or is asked to assist. All, for a referee."""
    pending = _challenges(viewer).filter(state=Challenge.State.PENDING)
    return pending if viewer.is_referee else pending.filter(_concerning(viewer))


def get_challenge(viewer: Viewer, challenge_id: UUID) -> Challenge:
    """Fetch a challenge that concerns the viewer or is arranged. A referee may fetch any."""
    challenges = _challenges(viewer)
    if not viewer.is_referee:
        challenges = challenges.filter(_concerning(viewer) | Q(is_arranged=True))
    challenge = challenges.filter(uuid=challenge_id).first()
    if challenge is None:
        raise NotFound("challenge")
    challenge.campaign = viewer.campaign
    return challenge


def challenge_between(viewer: Viewer, first: Character, second: Character) -> Challenge | None:
    """The pending challenge that one of the two has issued to the other."""
    pair = first, second
    issued = open_challenges(viewer).filter(is_arranged=False)
    return issued.filter(challenger__in=pair, challenged__in=pair).first()


@prepared
def challenges_of(character_id: int) -> QuerySet[Challenge]:
    """The pending challenges of a character whom the viewer has a right to, for their sheet."""
    assisting = Caster.objects.filter(character=character_id).values("challenge")
    theirs = Q(challenger=character_id) | Q(challenged=character_id) | Q(pk__in=assisting)
    pending = Challenge.objects.filter(theirs, state=Challenge.State.PENDING)
    return pending.select_related("challenger", "challenged")


def _challenges(viewer: Viewer) -> QuerySet[Challenge]:
    challenges = Challenge.objects.filter(campaign=viewer.campaign)
    return challenges.select_related("challenger", "challenged")


def _concerning(viewer: Viewer) -> Q:
    member = viewer.member
    assisting = Caster.objects.filter(character__player=member).values("challenge")
    return Q(challenger__player=member) | Q(challenged__player=member) | Q(pk__in=assisting)


def referees(viewer: Viewer, challenge: Challenge) -> bool:
    return viewer.is_referee and partiality(viewer, *challenge.parties) is None


def own_sides(viewer: Viewer, challenge: Challenge) -> list[str]:
    return [side for side in SIDES if plays(viewer, challenge.duelist(side))]


def require_sides(viewer: Viewer, challenge: Challenge) -> list[str]:
    """The sides that the viewer acts for: their own, or both as an impartial referee."""
    if own := own_sides(viewer, challenge):
        return own
    if not viewer.is_referee:
        raise Forbidden("Only the two duelists and a referee may do that.")
    require_impartial(viewer, *challenge.parties)
    return list(SIDES)


def require_acts_for(viewer: Viewer, challenge: Challenge, character: Character) -> None:
    """Refuse anyone but the character's own player or an impartial referee."""
    if plays(viewer, character):
        return
    if not viewer.is_referee:
        raise Forbidden(f"That is for {character} or a referee to do.", "not_your_side")
    require_impartial(viewer, *challenge.parties)


def known_terms(viewer: Viewer, terms: Terms) -> Terms:
    """The terms, less the bans of what the viewer has not met."""
    known = formulas_as_seen(viewer)
    codes, types = {each.code for each in known}, {name_key(each.type) for each in known}
    return replace(
        terms,
        banned_codes=tuple(code for code in terms.banned_codes if code in codes),
        banned_types=tuple(kind for kind in terms.banned_types if name_key(kind) in types),
    )


def check_proposal(viewer: Viewer, terms: Terms) -> None:
    """Check proposed terms. A secret formula or type is refused as if it did not exist."""
    known = known_terms(viewer, terms)
    for field, noun in (("banned_codes", "formula"), ("banned_types", "type")):
        for name in getattr(terms, field):
            if name not in getattr(known, field):
                raise Invalid.field(field, f"You know of no {noun} called {name}.")
    check_terms(viewer.campaign, terms)
