"""Moving a character's downtime to the one who replaces them."""

from django.db.models import F

from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.base.words import counted, listed
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character
from larp.campaign.downtime.models import Bga, Effect, Slot


@writing()
def move_downtime(viewer: Viewer, character: Character, heir: Character) -> Character:
    """Give the heir the unspent slots, the unreleased BGAs and the waiting effects.

    A verdict was given for someone else, so it is cleared. The answer's words and effects stay.
    """
    viewer.require(Role.STAFF)
    character, heir = (get_character(viewer, each.uuid) for each in (character, heir))
    if heir == character or heir.player_id != character.player_id:
        raise Invalid.field("heir", f"Choose another character of the player of {character}.")
    unreleased = character.bgas.filter(state__in=(Bga.State.DRAFT, Bga.State.SENT))
    Slot.objects.filter(bga__in=unreleased).update(character=heir)
    slots = character.slots.filter(bga=None).update(character=heir)
    undone = Effect.objects.filter(character=character, done_at=None)
    effects = undone.filter(bga__state=Bga.State.RELEASED).count()
    undone.update(character=heir)
    bgas = unreleased.filter(state=Bga.State.SENT).count()
    unreleased.update(character=heir, verdict="", held_because="", revision=F("revision") + 1)
    counts = {"unspent slot": slots, "unanswered action": bgas, "waiting effect": effects}
    if moved := listed(counted(count, noun) for noun, count in counts.items() if count):
        viewer.audit("bga.passed_on", heir, f"{heir} takes over {moved} from {character}")
        publish(viewer.campaign.pk, character.uuid)
    return heir
