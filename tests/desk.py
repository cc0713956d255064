"""What the desk's tests share."""

from larp.campaign.characters.queries import get_character
from larp.campaign.desk.exchanges import exchanges_for
from larp.campaign.paper.models import Printout
from larp.campaign.paper.papers import Paperwork


def mark_printed(cast, event, character):
    character = get_character(cast.staff, character.uuid)
    for paper in Paperwork(event, [character]).papers_of(character):
        Printout.objects.update_or_create(
            character=character, key=paper.key, defaults={"fingerprint": paper.fingerprint}
        )


def due(cast, event, viewer=None):
    """What Pat's screen lists."""
    exchanges = exchanges_for(viewer or cast.staff, event, cast.player.member)
    return [f"{each.action.label} {each.paper.label}" for each in exchanges]


def ids_due(cast, event):
    return [each.id for each in exchanges_for(cast.staff, event, cast.player.member)]
