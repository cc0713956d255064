"""The demo's desk: half the players are in, one has left, and one has a card to swap."""

from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.arrivals import check_in
from larp.campaign.desk.exchanges import exchanges_for
from larp.campaign.desk.queries import attendances_at, expected_at
from larp.campaign.desk.services import set_on_site


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    event = staff.campaign.events.get(state=Event.State.OPEN)
    # The demo's own player is left for the visitor to check in.
    players = list(expected_at(staff, event).exclude(pk=crew[Role.PLAYER].member.pk))
    for member in players[::2]:
        character = next(each for each in member.characters.all() if each.is_active)
        due = exchanges_for(staff, event, member)
        papers = [each.id for each in due if each.character == character]
        check_in(staff, event, member, character, papers)
    came = list(attendances_at(staff, event))
    set_on_site(staff, came[1].uuid, on_site=False)
    if came[0].character:
        edit_character(staff, came[0].character, {"bones": 13})
