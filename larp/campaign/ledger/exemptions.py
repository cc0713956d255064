"""Curses, under which a new game day does not refresh a character."""

from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import Exemption


def current_exemption(character: Character) -> Exemption | None:
    return character.exemptions.filter(last_day=None).first()


def cursed_into(day: GameDay) -> set[int]:
    """The pks of the characters whom the start of this day did not refresh."""
    curses = Exemption.objects.filter(character__campaign=day.campaign_id, first_day__lt=day.pk)
    return set(curses.exclude(last_day__lt=day.pk).values_list("character", flat=True))


def move_exemptions(day: GameDay, earlier: GameDay) -> None:
    """Move curses to the day that theirs is joined to. Two that then meet become one."""
    for later in Exemption.objects.filter(first_day=day):
        ended = Exemption.objects.filter(character=later.character_id, last_day=earlier)
        if ended.update(last_day=later.last_day_id, reason=later.reason):
            later.delete()
    Exemption.objects.filter(first_day=day).update(first_day=earlier)
    Exemption.objects.filter(last_day=day).update(last_day=earlier)


@writing()
def exempt(viewer: Viewer, character: Character, reason: str) -> Character:
    """Curse a character: from the next new day on, what they have used stays used."""
    viewer.require(Role.STAFF)
    character, today = get_character(viewer, character.uuid), current_day(viewer.campaign)
    # One that was lifted today is taken up again, since two must never cover the same day.
    exemption = (
        current_exemption(character)
        or character.exemptions.filter(last_day=today).first()
        or Exemption(character=character, first_day=today)
    )
    exemption.last_day, exemption.reason = None, reason
    save_valid(exemption)
    viewer.audit("character.exempted", character, f"Exempted {character} from new days: {reason}")
    return character


@writing()
def lift_exemption(viewer: Viewer, character: Character) -> Character:
    """Lift the curse, so that the next new day refreshes them again."""
    viewer.require(Role.STAFF)
    character = get_character(viewer, character.uuid)
    if character.exemptions.filter(last_day=None).update(last_day=current_day(viewer.campaign)):
        viewer.audit("character.released", character, f"Lifted the exemption of {character}")
    return character
