"""A secret ritual and a secret spell are planted and used, then looked for everywhere."""

import pytest

from larp.campaign.downtime import projects
from larp.campaign.learning.catalogue import revise_ability
from larp.campaign.learning.services import grant
from larp.campaign.rituals import services as rituals
from larp.campaign.spells.services import cast_spell
from tests.campaign.learning.conftest import write_ritual, write_spell
from tests.cast import Script, browser_of
from tests.site.every_route.searching import everything_seen_by, where

pytestmark = pytest.mark.any_database
TEXT = "BY SALT AND SILENCE"


@pytest.fixture
def secrets(cast, scene):
    """Ysolde knows both and has used both. She is in a duel, so a referee may open her sheet."""
    ritual = write_ritual(
        cast, "UNMAKING", text=TEXT, activations=2, bones_needed=1, fatigue_cost=2
    )
    spell = write_spell(cast, "HUSHWORD", text=TEXT, cost=1)
    grant(cast.staff, cast.ysolde, [ritual, spell])
    rituals.cast(cast.player, ritual, cast.ysolde)
    cast_spell(cast.player, cast.ysolde, spell)
    return ritual, spell


def traces(*things):
    return [TEXT, *(each.name for each in things), *(str(each.uuid) for each in things)]


@pytest.mark.parametrize("role", ["rival", "referee"])
def test_no_page_or_reply_tells_an_outsider_even_after_a_rename(cast, scene, secrets, role):
    old = traces(*secrets)
    renamed = [revise_ability(cast.staff, x, {"name": f"RECAST {x.kind}"}) for x in secrets]
    project = projects.start_project(cast.staff, cast.marrow, renamed[0])
    for character in (cast.ysolde, cast.marrow):
        about = {"character_id": character.uuid, "project_id": project.uuid}
        assert where(everything_seen_by(getattr(cast, role), scene, **about), *old, "RECAST") == []


def test_its_own_player_finds_it_on_the_sheet_and_on_the_phone(cast, scene, secrets):
    assert {"sheet", "sheet-snapshot"} <= set(where(everything_seen_by(cast.player, scene), TEXT))


def test_it_is_refused_like_what_does_not_exist_and_is_in_no_count(cast, scene, secrets):
    script, browser = Script(cast.rival), browser_of(cast.rival)
    for thing in secrets:
        for client, route in ((script, f"api-{thing.kind}"), (browser, thing.kind)):
            real, made_up = (client.get(cast.url(route, x)) for x in (thing, cast.marrow))
            assert real.status_code == made_up.status_code == 404
        common = type(thing).objects.filter(is_secret=False).count()
        assert script.get(cast.url(f"api-{thing.kind}s")).json()["count"] == common
        assert script.get(cast.url("api-search"), {"q": thing.name}).json()["matches"] == []


def test_an_assistant_is_told_its_name_and_no_more(cast, scene, secrets):
    ritual, spell = secrets
    rituals.cast(cast.player, ritual, cast.ysolde, assistants=[(cast.marrow, 1)])
    seen = everything_seen_by(cast.rival, scene, character_id=cast.marrow.uuid)
    assert "sheet" in where(seen, ritual.name)
    assert where(seen, *traces(spell)) == []
    assert where(everything_seen_by(cast.referee, scene), *traces(*secrets)) == []
