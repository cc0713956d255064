from uuid import UUID

from django.db.models import Q, QuerySet

from dueling.challenges.models import Caster, Challenge
from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns.viewer import Viewer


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
