from collections.abc import Mapping

from larp.base.bulk import insert_all
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish, publish_all
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.notices.models import Notice
from larp.campaign.notices.queries import get_notice


def notify(viewer: Viewer, character: Character, kind: str, text: str) -> None:
    """Tell a character's player, on their sheet, what the viewer did to it.

    Call it inside the write that does it. `kind` is like an audit action (`item.received`), and
    `text` is whole sentences that the player may read. Nobody is told of their own deed, and an
    NPC is told nothing.
    """
    notify_all(viewer, kind, {character: text})


def notify_all(viewer: Viewer, kind: str, texts: Mapping[Character, str]) -> None:
    """As `notify`, for any number of characters."""
    notices = insert_all(
        Notice(character=character, kind=kind, text=text)
        for character, text in texts.items()
        if character.player_id is not None and not plays(viewer, character)
    )
    publish_all(viewer.campaign.pk, (notice.character.uuid for notice in notices))


@writing()
def mark_read(viewer: Viewer, notice: Notice) -> Notice:
    """Take a notice off its sheet, with all before it. One that came later stays."""
    notice = get_notice(viewer, notice.uuid)
    notice.character.notices.filter(pk__lte=notice.pk, is_read=False).update(is_read=True)
    notice.is_read = True
    publish(viewer.campaign.pk, notice.character.uuid)
    return notice
