"""Two people edit one thing at once, by every form and every PATCH, and neither loses work."""

import pytest
from django.urls import reverse

from dueling.tournaments.models import Tournament
from larp.campaign.characters.roster import edit_character
from tests.cast import Script, browser_of
from tests.helpers import form_values, stored_data
from tests.site.every_route.routes import ROUTES

pytestmark = pytest.mark.any_database

# A route, one of its fields, and the values that two people give it.
FORMS = [
    ("settings", "undo_minutes", "4", "7"),
    ("edit-character", "staff_notes", "Owes a favour", "Owes silver"),
    ("edit-character", "bones", "22", "24"),
    ("edit-notes", "player_notes", "Ask Marrow", "Avoid Marrow"),
    ("edit-event", "day_starts_at", "08:00", "09:00"),
    ("edit-person", "name", "Ann", "Anne"),
    ("edit-field", "hint", "Be brief", "Be exact"),
    ("rename-choice", "name", "Sylph", "Dryad"),
    ("rename-field-group", "group", "Story", "Plot"),
    ("edit-bga", "text", "I listen.", "I knock."),
    ("bga", "answer", "A door opens.", "Nothing stirs."),
    ("redraw-proposal", "name", "Wader", "Stalker"),
    ("shape-project", "length", "8", "9"),
    ("edit-tradition", "cap", "3", "4"),
    ("edit-tradition", "overflow_ranks", "3", "4"),
    ("edit-ritual", "fatigue_cost", "3", "4"),
    ("edit-spell", "cost", "3", "4"),
    ("edit-cabal", "name", "Salt", "Ash"),
    ("edit-template", "staff_notes", "Slow", "Quick"),
    ("edit-template", "codes", "SAL", "ROC"),
    ("edit-scene", "v-title", "The ford", "The weir"),
    ("rename-bogle", "name", "Mote", "Speck"),
    ("rename-classic", "name", "Mote", "Speck"),
    ("edit-tournament", "name", "Plate", "Shield"),
    ("edit-formula", "cost", "11", "12"),
]
PATCHES = [
    ("api-campaign", "undo_minutes", 4, 7),
    ("api-member", "name", "Ann", "Anne"),
    ("api-pool", "starting_amount", 3, 4),
    ("api-field", "hint", "Be brief", "Be exact"),
    ("api-choice", "name", "Sylph", "Dryad"),
    ("api-character", "player_notes", "Ask Marrow", "Avoid Marrow"),
    ("api-character", "bones", 22, 24),
    ("api-event", "day_starts_at", "08:00", "09:00"),
    ("api-formula", "cost", 11, 12),
    ("api-bga", "text", "I listen.", "I knock."),
    ("api-answer-bga", "notes", "Ask Olive", "Ask Stan"),
    ("api-project", "length", 8, 9),
    ("api-project", "formula", "ROC", "DRA"),
    ("api-tradition", "description", "Wet", "Dry"),
    ("api-tradition", "tradition", {"cap": 3}, {"cap": 4}),
    ("api-ritual", "fatigue_cost", 3, 4),
    ("api-spell", "cost", 3, 4),
    ("api-skill", "name", "Salt", "Ash"),
    ("api-cabal", "name", "Salt", "Ash"),
    ("api-template", "codes", ["SAL", "DRA"], ["ROC"]),
    ("api-scene", "title", "The ford", "The weir"),
    ("api-bogle", "name", "Mote", "Speck"),
    ("api-classic", "name", "Mote", "Speck"),
    ("api-tournament", "name", "Cup", "Shield"),
]
# These take a `revision`, but the first, which the tests of succession try.
NOT_BY_FIELD = {
    "api-attendance",
    "api-skill-settings",
    # The tests of registrations try this.
    "api-registration",
    # The tests of fields try these three.
    "api-character-fields",
    "api-player-fields",
    "api-email",
    "api-arena-settings",
    "api-bogle-type",
    "api-system",
    "api-system-traits",
    "api-template-traits",
}


def find(cast, scene, name):
    """The route's address, and someone who may use it."""
    route = next(each for each in ROUTES if each.name == name and each.method in ("POST", "PATCH"))
    return reverse(name, kwargs=scene.parameters(route)), getattr(cast, route.least)


def filled(page, **typed):
    needed = {"note": "Too strong", "keep": ""}
    values = form_values(page) | needed | typed
    return values | {"formula": values.get("formula") or "ROC"}


@pytest.mark.parametrize(("name", "field", "theirs", "ours"), FORMS)
def test_a_form_replaces_only_what_its_author_has_seen(cast, scene, name, field, theirs, ours):
    url, viewer = find(cast, scene, name)
    browser = browser_of(viewer)
    first, second = browser.get(url), browser.get(url)
    assert browser.post(url, filled(first, **{field: theirs})).status_code == 302

    before = stored_data()
    clash = browser.post(url, filled(second, **{field: ours}))
    assert (clash.status_code, stored_data()) == (409, before)
    assert "Nothing was saved: someone changed" in clash.text
    assert form_values(clash)[field] == ours

    assert browser.post(url, filled(clash)).status_code == 302
    assert form_values(browser.get(url))[field] == ours


def test_a_refused_form_shows_their_words_and_takes_on_their_other_changes(cast):
    desk, url = browser_of(cast.staff), cast.url("edit-character", cast.ysolde)
    opened = form_values(desk.get(url))
    changes = {"staff_notes": "Cursed", "may_lead": False}
    edit_character(cast.organiser, cast.ysolde, changes)
    clash = desk.post(url, opened | {"staff_notes": "Blessed", "name": "Isa"})
    assert "changed this to “Cursed”" in clash.text
    assert form_values(clash)["assists_only"] == "on"
    desk.post(url, form_values(clash))
    cast.ysolde.refresh_from_db()
    saved = cast.ysolde.name, cast.ysolde.staff_notes, cast.ysolde.may_lead
    assert saved == ("Isa", "Blessed", False)


def test_changes_to_different_rules_of_a_tradition_are_both_kept(cast, scene):
    url, viewer = find(cast, scene, "edit-tradition")
    browser = browser_of(viewer)
    opened = form_values(browser.get(url))
    start = '{"e1": "white wizard", "e8": "black wizard", "a2": "white pawn"}'
    assert browser.post(url, form_values(browser.get(url)) | {"start": start}).status_code == 302
    # The board's script writes the same position with other spacing.
    respelt = opened["start"].replace(": ", ":")
    assert browser.post(url, opened | {"start": respelt, "cap": "2"}).status_code == 302
    now = form_values(browser.get(url))
    assert (now["start"].count("pawn"), now["cap"]) == (1, "2")


def test_a_tournaments_terms_survive_a_stale_form(cast):
    browser, new = browser_of(cast.referee), cast.url("new-tournament")
    browser.post(new, form_values(browser.get(new)) | {"name": "Plate", "division_floors": "15"})
    url = cast.url("edit-tournament", Tournament.objects.get(name="Plate"))
    first, second, third = (form_values(browser.get(url)) for _ in range(3))
    assert browser.post(url, first | {"max_summons": "3"}).status_code == 302
    assert browser.post(url, second | {"division_floors": "15, 25"}).status_code == 302
    clash = browser.post(url, third | {"level_pools": "on"})
    assert clash.status_code == 409
    assert browser.post(url, form_values(clash)).status_code == 302
    now = form_values(browser.get(url))
    assert (now["max_summons"], now["division_floors"], now["level_pools"]) == ("3", "15, 25", "on")


def test_a_first_tick_survives_a_mistake_elsewhere_on_the_form(cast, scene):
    url, viewer = find(cast, scene, "edit-template")
    browser = browser_of(viewer)
    browser.post(url, form_values(browser.get(url)) | {"codes": []})
    mistaken = browser.post(url, form_values(browser.get(url)) | {"codes": "ROC", "name": ""})
    browser.post(url, form_values(mistaken) | {"name": "Ghast"})
    assert cast.campaign.npc_templates.get(name="Ghast").codes == ["ROC"]


def test_every_patch_is_guarded():
    patches = {route.name for route in ROUTES if route.method == "PATCH"}
    assert patches == {name for name, *_ in PATCHES} | NOT_BY_FIELD


@pytest.mark.parametrize(("name", "field", "first", "second"), PATCHES)
def test_a_patch_replaces_only_what_it_says_it_saw(cast, scene, name, field, first, second):
    url, viewer = find(cast, scene, name)
    script = Script(viewer) if viewer.member.user else browser_of(viewer)

    def patch(value, **more):
        return script.patch(url, {field: value, **more}, content_type="application/json")

    assert [patch(value).status_code for value in (second, first)] == [200, 200]
    before = stored_data()
    clash = patch(second, seen={field: None if field != "tradition" else {"cap": 1}})
    assert (clash.status_code, clash.json()["code"], stored_data()) == (409, "stale", before)
    assert patch(second, seen={field: first}).status_code == 200
    # Someone else has made the very same change.
    assert patch(second, seen={field: first}).status_code == 200


@pytest.mark.parametrize(
    "body",
    [
        {"name": "Isa", "seen": "Ysolde"},
        {"name": "Isa", "seen": {"staff_notes": ""}},
        {"name": "Isa", "seen": {"nmae": "Ysolde"}},
        {"bones": 3, "seen": {"bones": "many"}},
        {"new_player": "Alex", "seen": {"new_player": ""}},
    ],
)
def test_a_guard_that_could_guard_nothing_is_refused(cast, body):
    reply = Script(cast.staff).patch(cast.url("api-character", cast.ysolde), body)
    assert (reply.status_code, list(reply.json()["fields"])) == (400, ["seen"])


def test_a_player_cannot_test_a_guess_at_staff_notes(cast):
    edit_character(cast.staff, cast.ysolde, {"staff_notes": "A traitor"})
    phone, url = browser_of(cast.player), cast.url("api-character", cast.ysolde)
    for guess in ("A traitor", "Loyal"):
        body = {"staff_notes": "", "seen": {"staff_notes": guess}}
        assert phone.patch(url, body, content_type="application/json").status_code == 403
