from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from larp.campaign.downtime import projects
from larp.campaign.downtime.answers import release_answers
from larp.campaign.downtime.models import Project
from larp.campaign.downtime.summary import downtime_summary
from larp.campaign.formulas.models import Sighting
from larp.campaign.formulas.services import revise_formula
from larp.campaign.paper.papers import Paperwork
from tests.cast import Script, browser_of
from tests.effort import database_steps
from tests.helpers import refused

PROPOSAL = {"name": "Strider", "movement": "C"}


def test_every_contributor_learns_the_formula_when_the_last_segment_is_released(cast, downtime):
    project = projects.start_project(cast.player, cast.ysolde, proposal=PROPOSAL)
    mine = downtime.send(cast.player, cast.ysolde, "research", project=project)
    with refused("project_not_shaped"):
        downtime.answer(mine)
    with refused("invalid", "3"):
        projects.shape_project(cast.staff, project, {"length": 2})
    projects.shape_project(cast.staff, project, {"subject": downtime.formula("ROC"), "length": 3})

    idler = cast.character("Idler", cast.referee)
    for character in (cast.marrow, idler):
        projects.invite(cast.player, project, character)
    with refused("invalid", "working on"):
        downtime.send(cast.rival, cast.marrow, "research", project=project)
    with refused("forbidden"):
        projects.set_consent(cast.player, project, cast.marrow, agrees=True)
    projects.set_consent(cast.rival, project, cast.marrow, agrees=True)
    projects.set_consent(cast.referee, project, idler, agrees=True)
    projects.add_find(cast.staff, project, cast.ysolde, "A feather")
    second = downtime.send(cast.player, cast.ysolde, "research", project=project)
    downtime.answer(
        mine, second, downtime.send(cast.rival, cast.marrow, "research", project=project)
    )

    (progress,) = downtime_summary(cast.campaign, cast.ysolde).projects
    assert (progress.title, progress.done, progress.length) == ("Strider", 1, 3)
    urls = [cast.url("project", project), cast.url("api-projects"), cast.url("bga", mine)]
    assert "roc" not in "".join(browser_of(cast.player).get(url).text for url in urls).lower()

    release_answers(cast.staff)
    learned = [downtime.learned(each) for each in (cast.ysolde, cast.marrow, idler)]
    assert learned == [["ROC", "SAL"], ["DRA", "ROC"], []]
    assert downtime_summary(cast.campaign, cast.ysolde).projects == []
    papers = Paperwork(downtime.event, [cast.marrow]).papers_of(cast.marrow)
    assert any("Roc" in paper.label for paper in papers)
    with refused("project_complete"):
        projects.add_find(cast.staff, project, cast.ysolde, "Another")


def test_a_player_cannot_name_or_be_shown_a_formula_that_they_have_not_met(cast, downtime):
    script, body = Script(cast.player), {"character": cast.ysolde.uuid}
    replies = [script.post(cast.url("api-projects"), body | {"formula": c}) for c in ("ROC", "ZZZ")]
    assert replies[0].status_code == 400
    assert replies[0].json() == replies[1].json()

    project = projects.start_project(cast.staff, cast.marrow, downtime.formula("WRA"))
    projects.invite(cast.rival, project, cast.ysolde)
    for url in (cast.url("project", project), cast.url("sheet", cast.ysolde)):
        text = browser_of(cast.player).get(url).text
        assert ("An unknown formula" in text, "Wraith" in text) == (True, False)

    dragon = {"partner": cast.marrow, "subject": downtime.formula("DRA")}
    entered = downtime.send(cast.staff, cast.ysolde, "learn", **dragon)
    assert "Dragon" in browser_of(cast.staff).get(cast.url("bga", entered)).text
    assert "Dragon" not in browser_of(cast.player).get(cast.url("bga", entered)).text
    assert script.get(cast.url("api-bga", entered)).json()["formula"] is None


def test_researching_a_formula_that_was_only_faced_tells_of_no_erratum(cast, downtime):
    roc = downtime.formula("ROC")
    meeting = {"character": cast.ysolde, "opponent": cast.marrow, "contest": cast.marrow.uuid}
    Sighting.objects.create(**meeting, code="ROC", formula=roc, card=roc.card())
    project = projects.start_project(cast.player, cast.ysolde, roc)
    lesson = downtime.send(cast.player, cast.ysolde, "learn", partner=cast.marrow, subject=roc)
    revise_formula(cast.staff, roc, {"name": "Hushwing", "flavour": "Hushed."})
    urls = [cast.url(name, cast.ysolde) for name in ("sheet", "new-bga", "new-project")]
    urls += [cast.url("project", project), cast.url("bga", lesson), cast.url("api-projects")]
    browser = browser_of(cast.player)
    for url in urls:
        text = browser.get(url).text
        assert ("Roc" in text, "Hush" in text) == (True, False), url


def test_staff_learn_nothing_of_a_rival_and_do_not_direct_their_own_project(cast, downtime):
    own = cast.character("Sunniva", cast.staff)
    with refused("own_project"):
        projects.shape_project(
            cast.staff, projects.start_project(cast.staff, own, proposal=PROPOSAL), {"length": 3}
        )
    project = projects.start_project(cast.organiser, cast.marrow, downtime.formula("WRA"))
    downtime.send(cast.rival, cast.marrow, "research", "My Wraith", project=project)
    dragon = {"partner": cast.ysolde, "subject": downtime.formula("DRA")}
    downtime.send(cast.rival, cast.marrow, "teach", "A Dragon", **dragon)
    learning = downtime.send(cast.player, cast.ysolde, "learn", partner=cast.marrow)
    urls = [cast.url(name) for name in ("bga-queue", "projects", "api-bgas", "api-projects", "log")]
    urls += [cast.url("bga", learning), cast.url("project", project)]
    urls += [cast.url(name, cast.marrow) for name in ("sheet", "character-downtime", "new-bga")]
    browser = browser_of(cast.staff)

    def revealed():
        seen = "".join(browser.get(url).text for url in urls)
        return [name for name in ("Wraith", "Dragon") if name in seen]

    assert revealed() == ["Wraith", "Dragon"]
    cast.duel(white=own)
    assert revealed() == []


def test_no_page_asks_more_as_downtime_fills(cast, downtime):
    player, staff = browser_of(cast.player), browser_of(cast.staff)
    visits = [(player, cast.url("sheet", cast.ysolde)), (player, cast.url("downtime"))]
    visits += [(staff, cast.url(name)) for name in ("bga-queue", "projects", "api-projects")]

    def add_and_count():
        project = projects.start_project(cast.player, cast.ysolde, proposal=PROPOSAL)
        downtime.send(cast.player, cast.ysolde, "research", project=project)
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(url).status_code for client, url in visits} == {200}
        return len(queries)

    _, fewer, more = (add_and_count() for _ in range(3))
    assert fewer == more


def meet(cast, formula, times=1, character=None, **card):
    meeting = {"character": character or cast.ysolde, "opponent": cast.marrow, "formula": formula}
    Sighting.objects.bulk_create(
        Sighting(**meeting, contest=uuid4(), code=formula.code, card=formula.card() | card)
        for _ in range(times)
    )


def test_a_project_is_named_as_its_formula_was_last_met(cast, downtime):
    roc = downtime.formula("ROC")
    meet(cast, roc)
    meet(cast, roc, name="Hushwing")
    meet(cast, downtime.formula("WRA"))
    meet(cast, roc, character=cast.marrow, name="Newer still")
    projects.start_project(cast.player, cast.ysolde, roc)
    assert [each.title for each in downtime_summary(cast.campaign, cast.ysolde).projects] == [
        "Hushwing"
    ]


def test_sightings_cost_downtime_the_same_however_many_projects_there_are(cast, downtime):
    roc, browser, costs = downtime.formula("ROC"), browser_of(cast.player), []

    def steps():
        return database_steps(lambda: browser.get(cast.url("downtime")))

    steps()
    for more in (1, 20):
        for _ in range(more):
            project = Project.objects.create(founder=cast.ysolde, formula=roc)
            project.collaborators.create(character=cast.ysolde, has_agreed=True)
        meet(cast, roc)
        before = steps()
        meet(cast, roc, 50)
        meet(cast, roc, 50, character=cast.marrow)
        costs.append(steps() - before)
    assert costs[1] < costs[0] * 1.1


def test_each_own_character_has_only_their_own_downtime(cast, downtime):
    second = cast.character("Zillah", cast.player)
    bga = downtime.send(cast.player, cast.ysolde)
    done, begun = (projects.start_project(cast.player, second, proposal=PROPOSAL) for _ in "12")
    Project.objects.filter(pk=done.pk).update(completed_at=timezone.now())
    parts = browser_of(cast.player).get(cast.url("downtime")).context["parts"]
    assert [(part["bgas"], part["finished"]) for part in parts] == [([bga], []), ([], [done])]
    outlooks = [part["outlook"] for part in parts]
    assert outlooks == [downtime_summary(cast.campaign, each) for each in (cast.ysolde, second)]
    assert [[each.uuid for each in one.projects] for one in outlooks] == [[], [begun.uuid]]


def test_downtime_asks_no_more_queries_for_more_characters(cast, downtime):
    browser, counts = browser_of(cast.player), []
    browser.get(cast.url("downtime"))
    for name in ("Second", "Third"):
        cast.character(name, cast.player)
        with CaptureQueriesContext(connection) as queries:
            assert name in browser.get(cast.url("downtime")).text
        counts.append(len(queries))
    assert counts[0] == counts[1]
