import pytest

from dueling.challenges import services as challenges
from dueling.challenges.agreement import standing_of
from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.terms import Terms
from dueling.rules import Setup
from larp.base.refusals import Invalid
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_known_to, get_formula
from larp.campaign.formulas.services import (
    create_formula,
    delete_formula,
    grant_formulas,
    revise_formula,
    withdraw_formula,
)
from larp.campaign.npcs.models import Template
from tests.cast import Script, browser_of
from tests.helpers import refused, stored_data

OWL = {
    "code": "OWL",
    "name": "Barn Owl",
    "movement": "(4,0)",
    "cost": 3,
    "limit": 2,
    "type": "beast",
    "rarity": "rare",
    "icon": "owl",
}
FAULTS = [
    ("code", "O", "2 to 4 letters"),
    ("code", "O1", "2 to 4 letters"),
    ("code", "\N{LATIN SMALL LETTER SHARP S}", "2 to 4 letters"),
    ("code", "dra", "Dragon has this code"),
    ("code", "WISP", "name of the Wisp"),
    ("name", "blinkCAT", "Blink Cat (CAT) has this name"),
    ("name", "C at", "code of the Blink Cat"),
    ("name", "Owl; Djinn", "cannot hold “;”"),
    ("name", "Owl@d2", "cannot hold “@”"),
    ("name", "e2e4", "as a move"),
    ("name", "Pawn", "a piece already"),
    ("name", " ", "required"),
    ("name", "x" * 41, "40 characters"),
    ("movement", "NL", "At position 2"),
    ("cost", 0, "1 to 99"),
    ("cost", True, "1 to 99"),
    ("limit", 17, "1 to 16"),
    ("type", None, "must be text"),
    ("rarity", "mythic", "not one of"),
    ("icon", "unicron", "Did you mean unicorn?"),
    ("flavour", "a\0b", "cannot be shown"),
    ("campaign", 1, "cannot be set"),
]


def revise(cast, code, note="", **changes):
    return revise_formula(cast.staff, get_formula(cast.staff, code), changes, note)


def known_to(character):
    return {formula.code for formula in formulas_known_to(character)}


def test_each_fault_is_told_on_its_own_field_and_saves_nothing(cast):
    before = stored_data()
    for name, value, words in FAULTS:
        with pytest.raises(Invalid) as caught:
            create_formula(cast.staff, OWL | {name: value})
        assert list(caught.value.fields) == [name], value
        assert words in caught.value.fields[name][0]
    with refused("invalid", "never changes"):
        revise_formula(cast.staff, get_formula(cast.staff, "DRA"), {"code": "DRG"})
    with refused("forbidden"):
        create_formula(cast.referee, OWL)
    assert stored_data() == before


def test_a_new_formula_can_be_cast_by_name_up_to_a_grimoire_of_200(cast):
    spares = (f"Z{chr(65 + n // 26)}{chr(65 + n % 26)}" for n in range(170))
    Formula.objects.bulk_create(
        Formula(campaign=cast.campaign, **OWL | {"code": code, "name": code, "rarity": "common"})
        for code in spares
    )
    create_formula(cast.staff, OWL | {"code": " owl", "name": "Barn  Owl"})
    with refused("too_many_formulas"):
        create_formula(cast.staff, OWL | {"code": "MORE", "name": "One More"})
    grant_formulas(cast.staff, cast.ysolde, [each.code for each in cast.campaign.formulas.all()])
    assert "Barn Owl" in browser_of(cast.rival).get(cast.url("duel", cast.duel("barn owl@a2"))).text


def test_an_erratum_is_a_version_and_no_duel_that_has_started_changes(cast):
    def salamander(duel):
        duel.refresh_from_db()
        return Setup.from_json(duel.settings["setup"]).white.grimoire["SAL"].to_json()

    running = cast.duel("SAL@a2", "done", "done")
    original = salamander(running)
    revise(cast, "SAL", "Too slippery", movement="(7,7)", cost=1)
    revise(cast, "SAL", "Nothing differs", cost=1)
    (version,) = revise(cast, "SAL").versions.all()
    assert (version.number, version.note, version.made_by.name) == (2, "Too slippery", "Stan")
    assert version.changes == [
        ("movement", original["movement"], "(7,7)"),
        ("cost", original["cost"], 1),
    ]
    cast.play(running, "a2a4")
    duels.resign(cast.player, running, LoadedDuel(running).log.number)
    assert salamander(running) == original
    assert salamander(cast.duel())["movement"] == "(7,7)"


def test_only_those_who_know_a_formula_hear_of_its_errata(cast):
    cast.duel("done", "DRA@d7")
    revise(cast, "DRA", "Clipped wings", name="Wyrmling", flavour="Smaller now", movement="(5,1)")
    for viewer, is_told in ((cast.rival, True), (cast.player, False)):
        client = browser_of(viewer)
        names = ("formula", "api-formula", "api-versions")
        urls = [
            cast.url("formulas"),
            cast.url("api-formulas"),
            *(cast.url(n, "DRA") for n in names),
        ]
        texts = [client.get(url).text for url in urls]
        for word in ("Wyrmling", "Smaller now", "(5,1)"):
            assert [word in text for text in texts] == [is_told] * 5
        assert ("Clipped wings" in texts[2], "Dragon" in texts[2]) == (is_told, True)
    assert Script(cast.player).get(cast.url("api-formula", "SER")).status_code == 404


def test_one_formula_stays_common_and_terms_that_ban_all_that_are_left_cannot_be_played(cast):
    challenge = challenges.issue(cast.player, cast.ysolde, cast.marrow)
    challenge = challenges.set_terms(cast.rival, challenge, Terms(banned_codes=("WIS",)))
    assert not standing_of(challenge).problem
    for code in ("IMP", "STE", "GOL", "SYL", "GAR"):
        revise(cast, code, rarity="rare")
    assert "can no longer be played" in standing_of(challenge).problem
    with refused("invalid", "must stay common"):
        revise(cast, "WIS", rarity="rare")


def test_only_a_formula_that_nothing_names_can_be_deleted(cast):
    Template.objects.create(campaign=cast.campaign, name="Hag", bones=1).formulas.add(
        get_formula(cast.staff, "ROC")
    )
    challenge = challenges.issue(cast.player, cast.ysolde, cast.character("Sexton", cast.staff))
    challenges.set_terms(cast.staff, challenge, Terms(banned_codes=("SER",)))
    cast.duel(white=cast.character("Wren", None, "HOU"))
    withdraw_formula(cast.staff, cast.marrow, "DRA")
    for code in ("WIS", "SAL", "ROC", "SER", "DRA"):
        with refused("formula_in_use"):
            delete_formula(cast.staff, code)
    create_formula(cast.staff, OWL)
    delete_formula(cast.staff, revise(cast, "OWL", cost=4).code)
    assert create_formula(cast.staff, OWL).versions.get().number == 1
