import re
from uuid import uuid4

import pytest

from larp.campaign.learning.catalogue import delete_ability
from larp.campaign.ledger.pools import add_pool
from larp.campaign.skills.models import Skill
from larp.campaign.skills.names import Names
from larp.campaign.skills.notation import COLUMNS
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused
from tests.pages import words

AWKWARD = [
    *("Search or Destroy", "or", "Level 2", "Level", "teacher", "A; B, C", 'The "Cut"'),
    *("Lore: Elves", "Sword (long", "Plus +1", "Minus -", "7", "גד Imp", "Éowyn's"),
]


def test_a_circle_is_refused_by_name(school):
    herbs = school.write("Herbs")
    school.write("Brewing", "1", "Herbs 2")
    school.write("Poisons", "1", "teacher or Brewing")
    with refused("invalid", "Herbs needs Poisons, which needs Brewing, which needs Herbs."):
        school.revise(herbs, prerequisites="Poisons")
    with refused("invalid", "circle: Herbs needs Herbs."):
        school.revise(herbs, prerequisites="Herbs 2")


def test_what_others_rest_on_is_not_removed(cast, school):
    herbs = school.write("Herbs")
    brewing = school.write("Brewing", "1, 1", "Herbs 2")
    with refused("invalid", "Rank 2 cannot be removed: it is a prerequisite of Brewing"):
        school.revise(herbs, ranks="1")
    with refused("skill_in_use", "a prerequisite of Brewing"):
        delete_ability(cast.staff, herbs)
    with refused("invalid", "Herbs has only 3 ranks"):
        school.revise(brewing, prerequisites="Herbs 4")
    for _ in range(3):
        school.buy(herbs)
    with refused("invalid", "Rank 3 cannot be removed: it is held or asked for by 1 character"):
        school.revise(herbs, ranks="1, 1")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("ranks", [], "at least one rank"),
        ("ranks", "2, 4", "list of objects"),
        ("ranks", [{"cost": 1}] * 21, "at most 20 ranks"),
        ("ranks", [{"cost": True}], "cost of rank 1 must be a whole number"),
        ("ranks", [{"cost": 1}, {"cost": -1}], "cost of rank 2"),
        ("ranks", [{"cost": 1, "use": 1}], "has only these"),
        ("ranks", [{"cost": 1, "by": 1}], "which pool"),
        ("ranks", [{"cost": 1, "raises": "mana", "by": 1}], "pool that lasts"),
        ("ranks", [{"cost": 1, "uses": 41}], "uses a day"),
        ("prerequisites", [{"any_of": []}], "must name"),
        ("prerequisites", [{"any_of": [{"teacher": True}]}] * 11, "at most 10 prerequisites"),
        ("prerequisites", [{"any_of": [{"teacher": True}] * 11}], "at most 10 alternatives"),
        ("prerequisites", [{"any_of": [{"teacher": False}]}], "just one of these"),
        ("prerequisites", [{"any_of": [{"skill": "Herbs"}]}], "by its id"),
        ("prerequisites", [{"any_of": [{"skill": str(uuid4())}]}], "does not have"),
        ("prerequisites", [{"any_of": [{"choice": str(uuid4())}]}], "that players see"),
        ("price_changes", [{"choice": str(uuid4()), "by": 0}], "changes nothing"),
        ("price_changes", [{"choice": str(uuid4()), "by": 1}] * 2, "only once"),
        ("price_changes", [{}] * 21, "at most 20 price changes"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(cast, field, value, cause):
    body = {"name": "Herbs", "ranks": [{"cost": 1}], field: value}
    reply = Script(cast.staff).post(cast.url("api-skills"), body)
    assert reply.status_code == 400
    assert cause in reply.json()["fields"][field][0]


def test_a_choice_that_players_cannot_see_is_no_prerequisite(school):
    school.field("Curse", ["Marked"], seen_by="staff")
    with refused("invalid", "that players see"):
        school.write("Howling", "1", "Curse: Marked")


def test_a_script_that_reorders_ranks_unawares_is_stale(cast, school):
    script, url = Script(cast.staff), cast.url("api-skill", school.write("Herbs", "1, 2"))
    old, new = [{"cost": 1}, {"cost": 2}], [{"cost": 2}, {"cost": 1}]
    assert script.patch(url, {"ranks": new, "seen": {"ranks": old}}).json()["ranks"] == new
    assert script.patch(url, {"ranks": old[:1], "seen": {"ranks": old}}).json()["code"] == "stale"


class TestNotation:
    def test_it_writes_what_an_organiser_would_type(self, cast, school):
        school.field()
        school.write("Alchemy")
        typed = {
            "ranks": "2, 4 (+1 Bones), 6 (+2 Full mana, 2 uses a day)",
            "prerequisites": "Alchemy 2 or teacher; Race: Elf",
            "price_changes": "Race: Elf -1; Race: Dwarf +2",
        }
        card, names = school.write("Poisons", **typed).card(), Names(cast.staff)
        assert {field: COLUMNS[field].write(card[field], names) for field in COLUMNS} == typed

    def test_any_name_comes_back_as_it_went(self, cast, school):
        skills = [school.write(name) for name in AWKWARD]
        choices = school.field("Kin: or not", AWKWARD)
        pools = [add_pool(cast.staff, name, "lasting") for name in AWKWARD]
        names = Names(cast.staff)
        for skill, choice, pool in zip(skills, choices, pools, strict=True):
            needs = [{"skill": skill.reference, "rank": rank} for rank in (1, 2)]
            card = {
                "ranks": [{"cost": 0, "raises": pool.key, "by": 2, "uses": 1}, {"cost": 1}],
                "prerequisites": [{"any_of": needs}, {"any_of": [{"choice": str(choice.uuid)}]}],
                "price_changes": [{"choice": str(choice.uuid), "by": -1}],
            }
            for field, (_, write, read) in COLUMNS.items():
                assert read(write(card[field], names), names) == card[field]

    def test_it_forgives_capitals_spaces_and_missing_quotes(self, cast, school):
        lore, names = school.write("Lore: Elves"), Names(cast.staff)
        needs = [{"skill": lore.reference, "rank": 2}, {"teacher": True}]
        read = COLUMNS["prerequisites"].read
        assert read(" lore:  ELVES 2 OR a Teacher;\n", names) == [{"any_of": needs}]

    @pytest.mark.parametrize(
        ("field", "text", "cause"),
        [
            ("ranks", "", "at least one rank"),
            ("ranks", "2, four", "“four” cannot be read as a rank"),
            ("ranks", "2 (+1 Bnoes)", "no pool called “Bnoes”. Did you mean “Bones”?"),
            ("ranks", "2 (shiny)", "“shiny” cannot be read as what a rank gives"),
            ("ranks", "2 (1 use, 2 uses)", "adds uses once"),
            ("ranks", "1" * 30_000, "20,000 characters"),
            ("prerequisites", "Alchemi 2", "no skill called “Alchemi”. Did you mean “Alchemy”?"),
            ("prerequisites", "Race: Orc", "no choice of Race called “Orc”"),
            ("prerequisites", "Kin: Elf", "no field with choices called “Kin”"),
            ("price_changes", "Race: Elf", "cannot be read as a price change"),
            ("price_changes", "Elf -1", "cannot be read as a field and its choice"),
        ],
        ids=lambda value: value[:20],
    )
    def test_what_cannot_be_read_is_explained(self, cast, school, field, text, cause):
        school.field()
        school.write("Alchemy")
        with pytest.raises(ValueError, match=re.escape(cause)):
            COLUMNS[field].read(text, Names(cast.staff))


class TestEditor:
    def test_a_skill_is_written_and_revised_with_plain_fields(self, cast, school):
        elf, _ = school.field()
        school.write("Herbs")
        desk, url = browser_of(cast.staff), cast.url("new-skill")
        typed = {
            **{"name": "Alchemy", "ranks-1-cost": 0, "ranks-2-cost": 4, "ranks-2-uses": 2},
            **{"ranks-2-raises": "bones", "ranks-2-by": 1},
            **{"prerequisites-2-first": "herbs 2", "prerequisites-2-third": "teacher or Race: Elf"},
            **{"price_changes-1-choice": elf.uuid, "price_changes-1-by": -1},
        }
        assert desk.post(url, form_values(desk.get(url)) | typed).status_code == 302
        skill = Skill.objects.get(name="Alchemy")
        assert (
            "Needs Herbs 2 or a teacher or Race: Elf. Rank 1 costs nothing. Rank 2 costs 4. "
            "Raises Bones by 1. Adds 2 uses a day. Each rank costs 1 less with Race: Elf."
        ) in words(desk.get(cast.url("skill", skill)))

        url = cast.url("edit-skill", skill)
        opened = form_values(desk.get(url))
        assert "Nothing has been changed" in desk.post(url, opened).text
        revised = desk.post(url, opened | {"ranks-1-cost": 1}, follow=True)
        assert "Rank 1 costs 1." in words(revised)
        assert [name for name, *_ in skill.versions.first().changes] == ["ranks"]

    def test_mistakes_are_marked_and_all_that_was_typed_is_kept(self, cast, school):
        desk, url = browser_of(cast.staff), cast.url("new-skill")
        typed = {"name": "Grit", "ranks-3-cost": "2", "ranks-3-by": "1"}
        typed["prerequisites-4-second"] = "Nonsense"
        page = desk.post(url, form_values(desk.get(url)) | typed)
        assert typed.items() <= form_values(page).items()
        for cause in ("Give a cost", "Choose the pool", "no skill called “Nonsense”"):
            assert cause in page.text

    def test_a_circle_is_shown_on_the_form(self, cast, school):
        herbs, desk = school.write("Herbs"), browser_of(cast.staff)
        school.write("Alchemy", "1", "Herbs")
        url = cast.url("edit-skill", herbs)
        page = desk.post(url, form_values(desk.get(url)) | {"prerequisites-1-first": "Alchemy"})
        assert "Herbs needs Alchemy, which needs Herbs" in page.text

    def test_two_editors_lose_no_work(self, cast, school):
        herbs, desk = school.write("Herbs"), browser_of(cast.staff)
        url = cast.url("edit-skill", skill := school.write("Alchemy", "1, 2", "Herbs"))
        opened = form_values(desk.get(url))
        school.revise(skill, ranks="5, 2")
        clash = desk.post(url, opened | {"ranks-2-cost": "7"})
        assert clash.status_code == 409
        assert desk.post(url, form_values(clash)).status_code == 302
        skill.refresh_from_db()
        assert skill.ranks == [{"cost": 5}, {"cost": 7}]

        opened = form_values(desk.get(url))
        school.revise(herbs, name="Plants")
        clash = desk.post(url, opened | {"prerequisites-1-first": "Plants 2"})
        assert desk.post(url, form_values(clash)).status_code == 302
        skill.refresh_from_db()
        assert skill.prerequisites == [{"any_of": [{"skill": herbs.reference, "rank": 2}]}]
