"""Secrets are planted, then every page and reply is searched for them."""

import re

import pytest

from dueling.duels import services as duels
from larp.campaign.characters.cabals import create_cabal
from larp.campaign.characters.roster import edit_character
from tests.cast import Script, browser_of
from tests.helpers import refused
from tests.site.every_route.route import RANKS, REFEREE
from tests.site.every_route.routes import ROUTES
from tests.site.every_route.searching import everything_seen_by, where

pytestmark = pytest.mark.any_database
# These list all formulas to staff, which says nothing of who knows them.
CATALOGUES = (
    *("formulas", "api-formulas", "new-template", "edit-template"),
    *("challenge-terms", "record-challenge", "new-tournament", "edit-tournament"),
    *("formula", "api-formula", "api-versions", "import-formulas", "lab", "shape-project"),
    *("duel-lessons", "api-duel-lessons", "formula-lesson", "api-formula-lesson-step"),
)
# The designer offers everyone every icon, a dragon among them.
DESIGNERS = ("workshop", "new-formula", "edit-formula", "redraw-proposal")


def dragon_words(cast):
    dragon = cast.campaign.formulas.get(code="DRA")
    return "Dragon", '"DRA"', dragon.icon, dragon.flavour[:20]


def about_marrow(cast):
    return {"character_id": cast.marrow.uuid, "side": "black", "code": "DRA"}


def test_a_referees_board_holds_no_hand_until_it_is_asked_for(cast, scene):
    seen = everything_seen_by(cast.referee, scene, skip=DESIGNERS, **about_marrow(cast))
    assert where(seen, *dragon_words(cast)) == ["api-grimoire", "api-hand", "sheet"]


def test_staff_notes_are_for_staff_and_player_notes_for_no_referee(cast, scene):
    edit_character(cast.staff, cast.ysolde, {"staff_notes": "TRAITOR", "player_notes": "DIARY"})
    for viewer in (cast.rival, cast.referee):
        assert where(everything_seen_by(viewer, scene), "TRAITOR", "DIARY") == []
    assert where(everything_seen_by(cast.player, scene), "TRAITOR") == []
    assert "sheet" in where(everything_seen_by(cast.staff, scene), "TRAITOR")


@pytest.mark.parametrize("role", ["referee", "staff", "organiser"])
def test_no_role_sees_its_rivals_grimoire_or_rules_on_its_own_duel(cast, scene, role):
    viewer, impartial = getattr(cast, role), cast.staff if role == "referee" else cast.referee
    own = cast.character("Sunniva", viewer)
    duel = duels.start_duel(impartial, own, cast.marrow)
    skip = (*CATALOGUES, *DESIGNERS) if viewer.is_staff else DESIGNERS
    for duel_id in (duel.uuid, scene.duel_id):
        seen = everything_seen_by(viewer, scene, skip=skip, duel_id=duel_id, **about_marrow(cast))
        # An answer's menu of things to teach is the whole catalogue, whoever knows what.
        seen["bga"] = re.sub('<option value="teach:.*?</option>', "", seen["bga"])
        assert where(seen, *dragon_words(cast)) == []

    script = Script(viewer)
    for route in ROUTES:
        is_ruling = (
            route.method == "POST"
            and route.is_api
            and RANKS.index(route.least) >= RANKS.index(REFEREE)
        )
        if is_ruling and "duel_id" in scene.ids_in(route):
            assert scene.send(script, route, duel_id=duel.uuid).json()["code"] == "own_duel"
    with refused("own_duel"):
        duels.start_duel(viewer, cast.ysolde, cast.marrow)

    duels.end_duel(impartial, duel, 0, "agreement")
    assert "Dragon" in script.get(cast.url("api-grimoire", cast.marrow)).text


def test_a_duelist_on_the_staff_cannot_probe_by_granting_or_by_swapping_players(cast):
    own = cast.character("Sunniva", cast.staff)
    cast.duel(white=own)
    script = Script(cast.staff)
    replies = [
        script.post(cast.url("api-grimoire", cast.marrow), {"codes": ["DRA"]}),
        script.delete(cast.url("api-withdraw", cast.marrow, "DRA")),
        script.patch(cast.url("api-character", own), {"player": None}),
        script.patch(cast.url("api-character", cast.marrow), {"player": cast.staff.member.uuid}),
    ]
    assert [reply.json()["code"] for reply in replies] == ["own_duel"] * 4


def test_a_formula_that_is_not_yours_is_refused_like_one_that_does_not_exist(cast):
    duel, messages = cast.duel(), set()
    for word in ("dragon", "wombat"):
        with refused("unknown_formula") as caught:
            cast.play(duel, f"{word}@a2")
        messages.add(caught.value.message.lower().replace(word, "it"))
    assert len(messages) == 1


def test_a_token_is_shown_once(cast):
    client = browser_of(cast.staff)
    secret = client.post(cast.url("tokens"), {"name": "Backups"}).context["secret"]
    listing = client.get(cast.url("tokens"))
    assert "Backups" in listing.text
    assert secret not in listing.text
    assert listing["Cache-Control"] == "no-store"


def test_a_secret_cabal_is_known_only_to_staff_and_its_members(cast, scene):
    cabal = create_cabal(cast.staff, "THE LAST STAIR", is_secret=True)
    edit_character(cast.staff, cast.ysolde, {"cabal": cabal})
    for viewer in (cast.rival, cast.referee):
        assert where(everything_seen_by(viewer, scene), cabal.name, str(cabal.uuid)) == []
    assert "cabals" in where(everything_seen_by(cast.player, scene), cabal.name)
