"""Rituals and spells are taught and researched as formulas are."""

from larp.campaign.downtime import projects
from larp.campaign.downtime.answers import release_answers
from larp.campaign.learning.queries import knows
from larp.campaign.learning.services import grant
from tests.cast import Script, browser_of
from tests.helpers import refused


def test_a_pupil_learns_a_secret_and_hears_of_it_only_then(cast, downtime, write):
    thing, script = write(), Script(cast.player)
    grant(cast.staff, cast.marrow, [thing])
    lesson = {"kind": "teach", "character": cast.marrow.uuid, "partner": cast.ysolde.uuid}
    taught = Script(cast.rival).post(cast.url("api-bgas"), lesson | {"ability": thing.uuid}).json()
    assert (taught["ability"], taught["formula"]) == (str(thing.uuid), None)

    asked = {"kind": "learn", "character": cast.ysolde.uuid, "partner": cast.marrow.uuid}
    guess = script.post(cast.url("api-bgas"), asked | {"ability": thing.uuid}).json()
    assert guess["fields"] == {"ability": ["Nothing that you may choose here has that id."]}
    entered = downtime.send(cast.staff, cast.ysolde, "learn", partner=cast.marrow, subject=thing)
    assert script.get(cast.url("api-bga", entered)).json()["ability"] is None
    assert "Unmaking" not in browser_of(cast.player).get(cast.url("bga", entered)).text

    downtime.answer(entered, cast.marrow.bgas.get())
    release_answers(cast.staff)
    assert cast.ysolde.grants.get(**{thing.kind: thing}).source == "Taught by Marrow"
    assert "Unmaking" in browser_of(cast.player).get(cast.url("bga", entered)).text


def test_nobody_teaches_what_only_their_other_character_knows(cast, downtime, write):
    thing = write()
    grant(cast.staff, cast.character("Second", cast.player), [thing])
    with refused("invalid") as caught:
        downtime.send(cast.player, cast.ysolde, "teach", partner=cast.marrow, subject=thing)
    assert caught.value.fields == {"subject": [f"Choose a {thing.kind} that Ysolde knows."]}


def test_research_aimed_at_a_secret_goes_by_its_proposal_until_it_is_complete(
    cast, downtime, write
):
    thing, script = write(), Script(cast.player)
    idea = {"character": cast.ysolde.uuid, "kind": thing.kind, "proposal": {"name": "An undoing"}}
    assert script.post(cast.url("api-projects"), idea).status_code == 201
    project = projects.projects_of(cast.ysolde).get()
    projects.shape_project(cast.staff, project, {"subject": thing, "length": 3})

    def shown():
        reply = script.get(cast.url("api-project", project)).json()
        pages = (cast.url("project", project), cast.url("sheet", cast.ysolde))
        named = {"Unmaking" in browser_of(cast.player).get(each).text for each in pages}
        return reply["title"], reply["ability"], named

    assert shown() == ("An undoing", None, {False})
    projects.add_find(cast.staff, project, cast.ysolde, "A page", 3)
    assert shown() == ("Unmaking", str(thing.uuid), {True})
    assert knows(cast.ysolde, thing)
