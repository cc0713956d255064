"""The services for many rows: what they save, what they refuse, and how few queries they make."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.base.bulk import RowsRefused
from larp.base.edits import Edit
from larp.base.refusals import Refusal
from larp.campaign.backups.verification import verify
from larp.campaign.campaigns import feed
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.characters.roster import (
    edit_character,
    edit_characters,
    enrol_character,
    enrol_characters,
)
from larp.campaign.events.days import current_day
from larp.campaign.fields.models import Revision
from larp.campaign.fields.privacy import set_reader
from larp.campaign.fields.queries import Answers
from larp.campaign.fields.values import Cell, change_values, fill_in
from larp.campaign.learning.services import grant, grant_all, withdraw, withdraw_all
from larp.campaign.ledger.awards import award
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import spend
from larp.campaign.ledger.stocks import give_item, give_items, held_by
from larp.campaign.ledger.totals import NewTotal, set_totals
from larp.campaign.people.members import add_member, add_players, edit_players, update_member
from larp.campaign.skills.services import give_all, give_ranks, lower_all
from tests.club import Club
from tests.helpers import refused, stored_data
from tests.skills import POINTS

pytestmark = pytest.mark.any_database


@pytest.fixture
def club(cast):
    return Club(cast)


def holdings(cast, character):
    held = held_by(character, current_day(cast.campaign), with_secrets=True)
    return {each.name: each.left for each in held}


def ranks(character):
    return dict(character.grants.exclude(skill=None).values_list("skill__name", "rank"))


def test_a_roster_is_saved_whole(cast, club):
    for hero in club.save(range(3)).values():
        totals = [cast.total(pool, hero) for pool in ("bones", POINTS, "silver", "favours")]
        assert totals == [16, 9, 3, 4]
        assert holdings(cast, hero) == {"Draught": 2, "Wand": 3, "Hardy": 2}
        assert ranks(hero) == {"Lore": 1, "Hardy": 2}
        assert hero.grants.exclude(formula=None).count() == 2
        answers = Answers([club.elf.field, club.culture, club.medical], [hero])
        assert sorted(answers.to_json(hero).values(), key=str)[:2] == ["Nut", "River"]
        assert hero.notices.get(kind="skill.given").text == "Stan gave you Lore 1 and Hardy 2."
        record = AuditRecord.objects.get(action="value.changed", subject=hero.uuid)
        assert record.summary == f"Changed Race and Culture of {hero}"
    assert verify().differences == []


def test_queries_do_not_grow_with_the_rows(cast, club):
    def count(numbers):
        with CaptureQueriesContext(connection) as queries:
            heroes = club.save(numbers)
            players = {n: (each.player, {"name": f"Renamed {n}"}) for n, each in heroes.items()}
            edit_players(cast.staff, players)
            changes = {"status": "retired", "bones": 20}
            edit_characters(cast.staff, {n: (each, changes) for n, each in heroes.items()})
            set_totals(cast.staff, [NewTotal(each, "favours", 7) for each in heroes.values()], "So")
            award(cast.staff, list(heroes.values()), "silver", 1, "Loot")
            cells = {str(n): Cell(club.culture, each) for n, each in heroes.items()}
            change_values(cast.staff, cells, Edit(dict.fromkeys(cells, "Hill")))
            give_all(cast.staff, {n: (each, {club.lore: 3}) for n, each in heroes.items()})
            withdraw_all(cast.staff, {n: (each, club.formulas) for n, each in heroes.items()})
            add_pool(cast.staff, f"Luck {len(heroes)}", "draining", 3)
        # Now and then, the feed drops its oldest rows.
        return sum('DELETE FROM "campaigns_change"' not in each["sql"] for each in queries)

    count(range(3))
    # With more, SQLite splits an insert into batches of some dozens of rows.
    assert count(range(10, 14)) == count(range(20, 28))


def test_many_rows_are_published_as_one_topic(cast, club):
    seen = feed.position()
    club.add_players(range(60))
    assert [topic for *_, topic in feed.news_after(seen)] == [feed.EVERYONE]


def test_each_row_is_refused_as_it_would_be_alone(cast, club):
    staff, ysolde, lore = cast.staff, cast.ysolde, club.lore
    stranger = enrol_character(cast.outsider, {"name": "Stranger"})
    common = cast.campaign.formulas.filter(club.formulas[0].COMMON).first()
    give_ranks(staff, cast.marrow, lore, 1)
    spend(staff, cast.marrow, "fatigue", 9)
    club.school.require_approval()
    club.school.buy(lore)
    cases = [
        (
            add_players,
            lambda row: add_member(staff, **row),
            [{"name": "pat"}, {"name": ""}, {"name": "A\tB"}],
        ),
        (
            edit_players,
            lambda row: update_member(staff, row[0], **row[1]),
            [
                (cast.player.member, {"name": "Riley"}),
                (cast.referee.member, {"name": "Rem"}),
                (cast.outsider.member, {"name": "Ot"}),
            ],
        ),
        (
            enrol_characters,
            lambda row: enrol_character(staff, row),
            [
                {"name": "A", "new_player": "Pat"},
                {"name": "YSOLDE", "player": cast.player.member},
                {"name": "B", "player": cast.outsider.member},
                {"name": "C", "caster": "none", "bones": 3},
                {"name": "D", "bones": 1000},
            ],
        ),
        (
            edit_characters,
            lambda row: edit_character(staff, *row),
            [(stranger, {"name": "X"}), (ysolde, {"status": "odd"}), (cast.marrow, {"bones": 8})],
        ),
        (grant_all, lambda row: grant(staff, *row), [(stranger, [lore])]),
        (
            withdraw_all,
            lambda row: withdraw(staff, row[0], *row[1]),
            [(ysolde, [common]), (cast.marrow, [lore])],
        ),
        (
            give_all,
            lambda row: give_ranks(staff, row[0], lore, row[1][lore]),
            [(cast.marrow, {lore: 4}), (ysolde, {lore: 2}), (stranger, {lore: 1})],
        ),
        (
            give_items,
            lambda row: give_item(staff, row[0], **row[1][0]),
            [(ysolde, [{"name": ""}]), (ysolde, [{"name": "Wand", "capacity": 2, "quantity": 2}])],
        ),
    ]
    before = stored_data()
    for for_many, for_one, rows in cases:
        with pytest.raises(RowsRefused) as together:
            for_many(staff, dict(enumerate(rows)))
        for key, row in enumerate(rows):
            with pytest.raises(Refusal) as alone:
                for_one(row)
            assert together.value.refusals[key].to_json() == alone.value.to_json()
        with refused("forbidden"):
            for_many(cast.referee, dict(enumerate(rows)))
    assert stored_data() == before


def test_rows_are_checked_against_each_other_and_none_is_saved(cast, club):
    before = stored_data()
    with refused("rows_refused") as caught:
        add_players(cast.staff, {1: {"name": "Sam"}, 2: {"name": "sam"}, 3: {"name": "Jo"}})
    assert list(caught.value.by_key) == [2]
    rows = {1: {"name": "Imp"}, 2: {"name": "imp"}, 3: {"name": "Orc", "totals": {"favours": 1}}}
    with refused("rows_refused") as caught:
        enrol_characters(cast.staff, rows)
    assert caught.value.by_key == {
        2: "There is already a character called imp.",
        3: "Favours belongs to players, and Orc has no player.",
    }
    heap = (cast.ysolde, [{"name": "Arrow", "quantity": 600}])
    with refused("rows_refused", "more than 999"):
        give_items(cast.staff, {1: heap, 2: heap})
    with refused("rows_refused", "from 0 to 2 charges"):
        give_items(cast.staff, {1: (cast.ysolde, [{"name": "Wand", "capacity": 2, "left": 3}])})
    assert stored_data() == before


def test_totals_stand_in_for_starting_amounts(cast, club):
    add_pool(cast.staff, "Luck", "draining", 3)
    sam, jo = club.add_players(range(2)).values()
    totals = {"silver": 0, "luck": 4, "full-luck": 6, "favours": 7, "full-mana": 8}
    rows = [(sam, {}), (sam, totals), (jo, {}), (jo, {})]
    made = enrol_characters(
        cast.staff,
        {n: {"name": f"N{n}", "player": row[0], "totals": row[1]} for n, row in enumerate(rows)},
    )
    pools = ("silver", "luck", "favours", "mana")
    found = [[cast.total(pool, each) for pool in pools] for each in made.values()]
    assert found == [[5, 3, 7, 0], [0, 4, 7, 8], [5, 3, 2, 0], [5, 3, 2, 0]]
    assert (made[1].caster, made[1].entries.filter(pool__key="silver").count()) == ("mana", 0)


def test_only_a_reader_replaces_an_email(cast):
    def give(email):
        return edit_players(cast.staff, {1: (cast.player.member, {"email": email})})[1].email

    assert give("pat@example.org") == "pat@example.org"
    for guess in ("pat@example.org", "other@example.org", ""):
        with refused("rows_refused", "Only those who may read private fields"):
            give(guess)
    set_reader(cast.organiser, cast.staff.member, True)
    with refused("rows_refused", "valid email"):
        give("nonsense")
    give("new@example.org")
    assert cast.campaign.members.get(name="Pat").email == "new@example.org"
    assert not AuditRecord.objects.filter(summary__contains="@").exists()


def test_other_staff_fill_a_private_field_only_where_it_is_empty(cast, club):
    def fill(text):
        return fill_in(cast.staff, {"row": (club.medical, cast.player.member, text)})

    assert [fill(each) for each in ("Nut", "Nut", "Bee", "")] == [set(), *[{"row"}] * 3]
    assert AuditRecord.objects.latest("id").summary == "Changed a private field of Pat"
    set_reader(cast.organiser, cast.staff.member, True)
    assert (fill("Bee"), fill("Bee")) == (set(), set())
    assert list(Revision.objects.values_list("old", "new")) == [("Nut", "Bee"), ("", "Nut")]
    with refused("rows_refused", "one line"):
        fill("A\tB")
    with refused("forbidden"):
        fill_in(cast.player, {"row": (club.medical, cast.player.member, "Mine")})


def test_ranks_are_raised_and_lowered_with_their_effects(cast, club):
    both = cast.ysolde, cast.marrow

    def state(change, rank):
        change(cast.staff, {each: (each, {club.hardy: rank}) for each in both})
        return [(ranks(each), holdings(cast, each), cast.total("bones", each)) for each in both]

    one = [({"Hardy": 1}, {"Hardy": 1}, bones) for bones in (22, 30)]
    two = [({"Hardy": 2}, {"Hardy": 2}, bones) for bones in (24, 32)]
    assert [state(give_all, 1), state(give_all, 2), state(lower_all, 1)] == [one, two, one]
    assert state(lower_all, 0) == [({}, {}, 20), ({}, {}, 28)]
    assert (state(give_all, 2), cast.ysolde.stocks.count()) == (two, 1)
    assert verify().differences == []
