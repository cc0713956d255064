from larp.campaigns.feed import publish
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import plays
from larp.core.transactions import writing
from larp.notices.models import Notice
from larp.notices.queries import get_notice


def notify(viewer: Viewer, character: Character, kind: str, text: str) -> None:
    """Tell a character's player, on their sheet, what the viewer did to it.

    Call it inside the write that does it. `kind` is like an audit action (`item.received`), and
    `text` is whole sentences that the player may read. Nobody is told of their own deed, and an
    NPC is told nothing.
    """
    if character.player_id is not None and not plays(viewer, character):
        Notice.objects.create(character=character, kind=kind, text=text)
        publish(character.campaign_id, character.uuid)


@writing()
def mark_read(viewer: Viewer, notice: Notice) -> Notice:
    """Take a notice off its sheet, with all before it. One that came later stays."""
    notice = get_notice(viewer, notice.uuid)
    notice.character.notices.filter(pk__lte=notice.pk, is_read=False).update(is_read=True)
    notice.is_read = True
    publish(viewer.campaign.pk, notice.character.uuid)
    return notice
