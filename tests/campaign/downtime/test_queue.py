import re

from larp.campaign.downtime.answers import answer_bga
from larp.campaign.downtime.assignments import assign_bgas
from larp.campaign.downtime.models import Bga
from larp.campaign.downtime.queue import NOBODY, QueueFilter
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.people.members import update_member
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused


def test_assigning_is_for_all_or_none_and_hidden_from_players(cast, downtime):
    theirs = downtime.send(cast.player, cast.ysolde)
    own = downtime.send(cast.staff, grant_slots(cast.staff, cast.character("Sun", cast.staff), 1))
    with refused("own_bga"):
        assign_bgas(cast.organiser, [theirs.uuid, own.uuid], cast.staff.member)
    with refused("not_in_queue"):
        assign_bgas(cast.staff, [theirs.uuid, own.uuid], cast.organiser.member)
    with refused("invalid"):
        assign_bgas(cast.staff, [theirs.uuid], cast.referee.member)
    assert not Bga.objects.exclude(assigned_to=None).exists()

    to = cast.organiser.member.uuid
    Script(cast.organiser).post(cast.url("api-assign-bgas"), {"bgas": [theirs.uuid], "to": to})
    lists = [
        Script(x).get(cast.url("api-bgas"), {"assigned_to": to}) for x in (cast.staff, cast.player)
    ]
    assert [each.json()["count"] for each in lists] == [1, 0]
    assert "assigned_to" not in Script(cast.player).get(cast.url("api-bga", theirs)).json()


def test_next_previous_and_saving_stay_within_the_filter(cast, downtime):
    first, other, second = (downtime.send(cast.player, cast.ysolde) for _ in range(3))
    last, staff = downtime.send(cast.rival, cast.marrow), browser_of(cast.staff)
    ticked = [each.uuid for each in (first, second, last)]
    staff.post(cast.url("assign-bgas"), {"bgas": ticked, "to": cast.staff.member.uuid})

    def mine(bga):
        return cast.url("bga", bga) + "?assigned=me"

    queue = staff.get(cast.url("bga-queue"), {"assigned": "me"}).text
    assert [mine(each) in queue for each in (first, other, second)] == [True, False, True]
    links = re.findall(r'href="([^"]+)" rel="(?:prev|next)"', staff.get(mine(second)).text)
    assert links == [mine(first), mine(last)]

    def save(bga):
        typed = {"verdict": "accepted", "answer": "Yes", "next": ""}
        return staff.post(mine(bga), form_values(staff.get(mine(bga))) | typed).url

    back = cast.url("bga-queue") + "?assigned=me"
    assert [save(each) for each in (second, last, first)] == [mine(last), mine(first), back]


def test_what_a_demoted_member_held_is_unassigned_work(cast, downtime):
    def unassigned():
        return list(QueueFilter(assigned=NOBODY).bgas(cast.organiser))

    bga = downtime.send(cast.player, cast.ysolde)
    assert unassigned() == [bga]
    assign_bgas(cast.organiser, [bga.uuid], cast.staff.member)
    assert unassigned() == []
    update_member(cast.organiser, cast.staff.member, role="player")
    assert unassigned() == [bga]


def test_a_long_queue_is_paged_and_still_counted_whole(cast, downtime, monkeypatch):
    monkeypatch.setattr("larp.campaign.downtime.web.queue._SENT_A_PAGE", 2)
    bgas = [downtime.send(cast.player, cast.ysolde) for _ in range(3)]
    bgas.append(
        answer_bga(
            cast.staff,
            downtime.send(cast.rival, cast.marrow),
            {"verdict": "refused", "answer": "No"},
        )
    )
    staff, url = browser_of(cast.staff), cast.url("bga-queue")

    first = staff.get(url).text
    second = staff.get(url + re.search(r'href="([^"]+)">Next<', first)[1]).text

    assert [cast.url("bga", each) in first for each in bgas] == [True, True, False, True]
    assert [cast.url("bga", each) in second for each in bgas] == [False, False, True, False]
    assert all("Waiting: 3" in page and "Answered: 1" in page for page in (first, second))
