from uuid import UUID

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.notices.models import Notice


def own_notices(viewer: Viewer) -> QuerySet[Notice]:
    """The notices for the viewer's characters, newest first. Not even staff read another's."""
    return Notice.objects.filter(character__player=viewer.member).select_related("character")


def get_notice(viewer: Viewer, notice_id: UUID) -> Notice:
    notice = own_notices(viewer).filter(uuid=notice_id).first()
    if notice is None:
        raise NotFound("notice")
    return notice


def unread_notices(viewer: Viewer, character: Character) -> list[Notice]:
    """The notices for the top of a sheet, newest first."""
    return _unread(character.pk) if plays(viewer, character) else []


@prepared
def _unread(character_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(character=character_id, is_read=False)
