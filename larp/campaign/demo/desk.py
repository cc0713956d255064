"""The demo's desk: half the players are in, one has left, and one has a card to swap.

The demo's own player has an alert, and has yet to sign the waiver.
"""

from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.arrivals import check_in
from larp.campaign.desk.exchanges import exchanges_for
from larp.campaign.desk.queries import attendances_at, expected_at
from larp.campaign.desk.services import set_on_site
from larp.campaign.desk.ticks import mark_paid, set_tick
from larp.campaign.fields.definitions import create_field
from larp.campaign.fields.values import fill_in

_WAIVER = {"name": "Waiver signed", "belongs_to": "player", "at_desk": "check_in"}
_CARD = {"name": "Card handed in", "belongs_to": "registration", "at_desk": "check_out"}
_MEDICAL = {"name": "Medical", "belongs_to": "player", "at_desk": "alert", "seen_by": "player"}


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    event = staff.campaign.events.get(state=Event.State.OPEN)
    waiver, card = (create_field(staff, box | {"kind": "yes_no"}) for box in (_WAIVER, _CARD))
    medical = create_field(staff, _MEDICAL | {"group": "Welfare"})
    fill_in(staff, {0: (medical, crew[Role.PLAYER].member, "Carries an EpiPen")})
    # The demo's own player is left for the visitor to check in.
    players = list(expected_at(staff, event).exclude(pk=crew[Role.PLAYER].member.pk))
    for member in players[::2]:
        character = next((each for each in member.characters.all() if each.is_active), None)
        due = exchanges_for(staff, event, member)
        papers = [each.id for each in due if each.character == character]
        check_in(staff, event, member, character, papers)
    came = list(attendances_at(staff, event))
    for attendance in came[1:]:
        member = attendance.member
        set_tick(staff, event, member, waiver, is_ticked=True)
        if owed := event.registrations.get(player=member).owed:
            mark_paid(staff, event, member, owed)
    set_tick(staff, event, came[1].member, card, is_ticked=True)
    set_on_site(staff, came[1].uuid, on_site=False)
    if came[0].character:
        edit_character(staff, came[0].character, {"bones": 13})
