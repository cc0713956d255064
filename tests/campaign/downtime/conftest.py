from datetime import timedelta

import pytest

from larp.campaign.desk.services import check_in
from larp.campaign.downtime.answers import answer_bga
from larp.campaign.downtime.bgas import write_bga
from larp.campaign.downtime.models import Slot
from larp.campaign.events import services as events
from larp.campaign.events.closing import close_event


class Downtime:
    """An event has just closed, with Ysolde and Marrow checked in."""

    def __init__(self, cast):
        self.cast, today = cast, cast.campaign.today
        self.event = events.open_event(cast.staff, cast.event(today - timedelta(days=2), today))
        check_in(cast.staff, self.event, cast.player.member, cast.ysolde)
        check_in(cast.staff, self.event, cast.rival.member, cast.marrow)
        close_event(cast.staff, self.event)

    def formula(self, code):
        return self.cast.campaign.formulas.get(code=code)

    def send(self, viewer, character, kind="plot", text="I scheme.", **more):
        return write_bga(viewer, character, {"kind": kind, "text": text, **more})

    def answer(self, *bgas, verdict="accepted"):
        for bga in bgas:
            answer_bga(self.cast.organiser, bga, {"verdict": verdict, "answer": "So it goes."})

    def let_pass(self, days):
        for slot in Slot.objects.all():
            slot.closes_on -= timedelta(days=days)
            slot.save()

    def learned(self, character):
        return sorted(character.grants.values_list("formula__code", flat=True))


@pytest.fixture
def downtime(cast):
    return Downtime(cast)
