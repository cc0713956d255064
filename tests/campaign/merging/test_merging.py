from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from dueling.duels.loaded import LoadedDuel
from dueling.duels.services import resign
from larp.base.edits import Edit
from larp.base.refusals import Forbidden, Invalid
from larp.campaign.accounts.models import Revocation
from larp.campaign.backups.verification import verify
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.services import update_character
from larp.campaign.desk.services import check_in
from larp.campaign.events.days import current_day
from larp.campaign.events.services import open_event
from larp.campaign.fields.definitions import create_field
from larp.campaign.fields.privacy import set_email, set_reader
from larp.campaign.fields.queries import Answers
from larp.campaign.fields.values import Cell, change_values
from larp.campaign.games import games
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.ledger import stocks
from larp.campaign.ledger.payments import pay
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import adjust, spend
from larp.campaign.merging import services
from larp.campaign.merging.queries import plan_deletion, plan_merge
from larp.campaign.merging.relations import UNDECIDED, relations_to
from larp.campaign.merging.rules import RULES
from larp.campaign.outbox.services import SentSpend, receive
from larp.campaign.people.members import add_member
from larp.campaign.registrations.services import update_registration
from larp.campaign.skills.models import Skill
from larp.campaign.skills.services import buy, change_settings, give_ranks
from tests.cast import Script, browser_of
from tests.fields import put, text_of
from tests.helpers import refused, stored_data
from tests.pages import form_with, words
from tests.registrations import ask, come, states


@pytest.fixture
def twin(cast):
    add_pool(cast.staff, "Points", "lasting", 10, is_payable=True)
    add_pool(cast.staff, "Tokens", "lasting", 4, belongs_to="player")
    return cast.character("Isolde", cast.player, "SAL", "ROC", caster="both", full_mana=8)


def merge(viewer, stays, goes, **decided):
    for each in (stays, goes):
        each.refresh_from_db()
    merged = services.merge(
        viewer, stays, goes, plan_merge(viewer, stays, goes).fingerprint, **decided
    )
    assert verify().differences == []
    return merged


def delete(viewer, record):
    services.delete(viewer, record, plan_deletion(viewer, record).fingerprint)
    assert verify().differences == []


def obstacles(cast, stays, goes):
    return " ".join(plan_merge(cast.organiser, stays, goes).obstacles)


def test_every_relation_to_a_character_or_a_member_has_a_rule():
    relations = [*relations_to(Character), *relations_to(Member)]
    named = {f"{each.model._meta.label}.{each.column}": each for each in relations}
    assert [name for name, each in named.items() if each.rule is UNDECIDED] == []
    assert {*RULES, *(name for game in games() for name in game.merge_rules)} == set(named)
    for each in relations:
        unique = [*(getattr(one, "fields", ()) for one in each.model._meta.constraints)]
        unique += each.model._meta.unique_together
        # Grants, purchases and registrations are settled before any row moves.
        is_settled = (
            each.model.__name__ in ("Grant", "Purchase", "Registration") or each.rule.one_per
        )
        if any(each.column in columns for columns in unique):
            assert is_settled or each.rule.on_merge.name != "MOVE", each


def test_the_lookups_of_every_rule_work(cast):
    for model, record in ((Character, cast.ysolde), (Member, cast.player.member)):
        for each in relations_to(model):
            assert each.history(each.rows(record)).count() <= each.rows(record).count()
            if each.rule.rivals:
                assert not each.rows(record).filter(**{each.rule.rivals: cast.marrow})


def test_what_twins_began_with_counts_once_and_what_either_did_counts(cast, twin):
    spend(cast.player, cast.ysolde, "points", 3)
    pay(cast.player, twin, cast.marrow, "points", 2)
    pay(cast.player, twin, cast.ysolde, "points", 1)
    adjust(cast.staff, twin, "bones", 2, "Dug up")
    for character, amount in ((cast.ysolde, 5), (twin, 2)):
        spend(cast.player, character, "fatigue", amount)
        spend(cast.player, character, "mana", amount)
    merge(cast.staff, cast.ysolde, twin)
    pools = ("points", "bones", "fatigue", "full-mana", "mana", "tokens")
    assert [cast.total(pool) for pool in pools] == [5, 22, 7, 8, 1, 4]
    assert sorted(each.formula.code for each in cast.ysolde.grants.all()) == ["ROC", "SAL"]
    merge(cast.staff, cast.ysolde, cast.character("Yseult", cast.player))
    assert [cast.total(pool) for pool in pools] == [5, 22, 7, 8, 1, 4]


def test_twins_who_spent_more_than_one_had_are_told_so_and_staff_correct_it(cast, twin):
    for character in (cast.ysolde, twin):
        spend(cast.player, character, "points", 8)
        spend(cast.player, character, "fatigue", 15)
    totals = {each.key: each for each in plan_merge(cast.staff, cast.ysolde, twin).totals}
    assert (totals["points"].suggested, totals["fatigue"].suggested) == (0, 20)
    assert "That makes -6" in totals["points"].explanation
    before = stored_data()
    for bad in ({"bones": 12}, {"points": -1}, {"nothing": 1}):
        with pytest.raises(Invalid):
            merge(cast.staff, cast.ysolde, twin, totals=bad)
    assert stored_data() == before
    merge(cast.staff, cast.ysolde, twin, totals={"points": 2, "bones": 12, "fatigue": 9})
    assert [cast.total(pool) for pool in ("points", "bones", "fatigue")] == [2, 12, 9]


def test_an_unused_copy_of_an_item_goes_and_other_items_move(cast, twin):
    for character in (cast.ysolde, twin):
        draughts = stocks.give_item(cast.staff, character, "Draught", quantity=3)
    stocks.use(cast.player, draughts)
    stocks.give_item(cast.staff, twin, "Wand", capacity=4)
    merge(cast.staff, cast.ysolde, twin)
    held = stocks.held_by(cast.ysolde, current_day(cast.campaign))
    assert [(each.name, each.left) for each in held] == [("Draught", 2), ("Wand", 4)]


def test_a_skill_that_both_hold_is_paid_for_once_and_counts_once(cast, twin):
    change_settings(cast.staff, {"pool": cast.campaign.pools.get(key="points")})
    rank = {"cost": 3, "raises": "bones", "by": 2, "uses": 2}
    skill = create_ability(cast.staff, Skill, {"name": "Grit", "ranks": [rank, rank]})
    buy(cast.player, twin, skill, 1, 3)
    give_ranks(cast.staff, cast.ysolde, skill, 2)
    stocks.use(cast.player, twin.stocks.get())
    merge(cast.staff, cast.ysolde, twin)
    assert (cast.total("points"), cast.total("bones")) == (7, 24)
    assert cast.ysolde.grants.get(skill=skill).rank == 2
    (uses,) = stocks.held_by(cast.ysolde, current_day(cast.campaign), with_secrets=True)
    assert (uses.left, uses.capacity) == (3, 4)


def test_staff_choose_between_values_and_private_ones_take_a_reader(cast, twin):
    set_reader(cast.organiser, cast.organiser.member, True)
    fields = {
        name: create_field(cast.organiser, {"name": name, "is_private": name == "Allergy"})
        for name in ("Home", "Creed", "Allergy")
    }
    given = [("Home", cast.ysolde, "Fen"), ("Home", twin, "Moor"), ("Creed", cast.ysolde, "None")]
    for name, holder, text in [*given, ("Allergy", twin, "Nuts")]:
        change_values(cast.organiser, {"x": Cell(fields[name], holder)}, Edit({"x": text}, {}))
    for character in (cast.ysolde, twin):
        update_character(cast.staff, character, {"staff_notes": f"Of {character.name}"})
    with refused("not_a_reader"):
        plan_merge(cast.staff, cast.ysolde, twin)
    with refused("not_a_reader"):
        plan_deletion(cast.staff, twin)
    choices = {"name": "goes", str(fields["Home"].uuid): "goes"}
    merged = merge(cast.organiser, cast.ysolde, twin, choices=choices)
    assert (merged.name, merged.staff_notes) == ("Isolde", "Of Ysolde\n\nOf Isolde")
    values = Answers(list(fields.values()), [merged])
    assert [values.text(each, merged) for each in fields.values()] == ["Moor", "None", "Nuts"]


def test_a_stale_page_changes_nothing_and_shows_the_new_totals(cast, twin):
    client, url = browser_of(cast.staff), cast.url("merge-character", cast.ysolde, twin)
    _, values = form_with(client.get(url), "Merge Isolde into Ysolde")
    spend(cast.player, twin, "points", 4)
    page = client.post(url, values | {"choice-name": "goes"})
    assert (page.status_code, "has changed since" in words(page)) == (409, True)
    shown = page.context["form"]
    assert (shown["choice-name"].value(), shown["total-points"].value()) == ("goes", 6)
    assert client.post(url, form_with(page, "Merge Isolde into Ysolde")[1]).status_code == 302
    assert cast.total("points") == 6


def test_the_api_previews_and_refuses_a_stale_preview(cast, twin):
    script, url = Script(cast.staff), cast.url("api-character-merge", cast.ysolde, twin)
    old = script.get(url).json()["fingerprint"]
    spend(cast.player, twin, "points", 4)
    assert script.post(url, {"previewed": old}).json()["code"] == "stale_preview"
    body = {"previewed": script.get(url).json()["fingerprint"], "totals": {"points": 9}}
    assert script.post(url, body).json()["name"] == "Ysolde"
    assert cast.total("points") == 9


def test_a_spend_queued_for_the_twin_that_went_waits_for_staff(cast, twin):
    browser_of(cast.player)
    assert "refused spends" in plan_merge(cast.staff, cast.ysolde, twin).warnings[0]
    merge(cast.staff, cast.ysolde, twin)
    day, now = current_day(cast.campaign).uuid, timezone.now()
    names = "Isolde", "Points"
    sent = SentSpend(uuid4(), cast.player.member.uuid, twin.uuid, *names, 1, day, now, "points")
    assert receive(cast.player, sent).state == "refused"


def test_a_duelist_must_finish_and_must_be_the_one_who_stays(cast, twin):
    duel = cast.duel()
    assert "Finish it" in obstacles(cast, cast.ysolde, twin)
    resign(cast.player, duel, LoadedDuel(duel).log.number)
    assert "duels (1)" in obstacles(cast, twin, cast.ysolde)
    assert "opposite sides" in obstacles(cast, cast.player.member, cast.rival.member)
    with refused("not_possible"):
        merge(cast.staff, twin, cast.ysolde)
    merge(cast.staff, cast.ysolde, twin)


def test_staff_who_are_dueling_a_twin_are_refused(cast, twin):
    cast.duel(black=cast.character("Stan's mage", cast.staff))
    for twins in ((twin, cast.ysolde), (cast.rival.member, cast.player.member)):
        with refused("own_duel"):
            plan_merge(cast.staff, *twins)


def test_characters_of_two_players_and_cursed_days_are_not_merged(cast, twin):
    assert "same player" in obstacles(cast, cast.ysolde, cast.marrow)
    today = current_day(cast.campaign)
    cast.ysolde.exemptions.create(first_day=today, reason="Hexed")
    assert obstacles(cast, cast.ysolde, twin) == ""
    spend(cast.player, twin, "fatigue", 1)
    assert "curse" in obstacles(cast, cast.ysolde, twin)


@pytest.mark.parametrize(("choice", "status"), [("both", 200), ("stays", 302)])
def test_merged_players_share_characters_and_totals_and_choose_about_the_slip(
    cast, twin, choice, status
):
    double = Viewer.of(add_member(cast.staff, "Patt"))
    second, phone = cast.character("Ysolde", double), browser_of(double)
    spend(double, second, "tokens", 1)
    assert "cannot be sent" in plan_merge(cast.staff, cast.player.member, double.member).warnings[1]
    merged = merge(cast.staff, cast.player.member, double.member, choices={"link": choice})
    assert [each.name for each in merged.characters.all()] == ["Isolde", "Ysolde", "Ysolde (2)"]
    assert cast.total("tokens") == 3
    assert phone.get(cast.url("edit-notes", cast.ysolde)).status_code == status


def test_an_account_takes_an_organiser_and_is_never_handed_over(cast):
    pat, remy = cast.player.member, cast.referee.member
    phone = browser_of(cast.player)
    with pytest.raises(Forbidden):
        plan_merge(cast.staff, remy, pat)
    assert "never handed over" in obstacles(cast, pat, remy)
    assert "never merged" in obstacles(cast, cast.staff.member, remy)
    merge(cast.organiser, remy, pat, choices={"link": "both"})
    assert phone.get(cast.url("api-characters")).json()["count"] == 1
    assert Viewer.holding(remy.keys.get()).role == "player"


def test_an_email_address_takes_a_reader_and_fills_a_blank(cast):
    pat, riley = cast.player.member, set_email(cast.rival, cast.rival.member, {"email": "r@x.org"})
    with refused("not_a_reader"):
        plan_merge(cast.organiser, pat, riley)
    set_reader(cast.organiser, cast.staff.member, True)
    assert merge(cast.staff, pat, riley).email == "r@x.org"


def test_players_who_both_checked_in_are_told_to_undo_one(cast):
    today = cast.campaign.today
    event = open_event(cast.staff, cast.event(today, today + timedelta(days=1)))
    for viewer, character in ((cast.player, cast.ysolde), (cast.rival, cast.marrow)):
        check_in(cast.staff, event, viewer.member, character)
    assert "Undo one of the check-ins" in obstacles(cast, cast.player.member, cast.rival.member)
    assert "check-ins (1)" in plan_deletion(cast.staff, cast.ysolde).obstacles[0]


def test_what_was_only_given_is_deleted_and_the_players_totals_stay(cast, twin):
    stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=4)
    rank = {"cost": 3, "raises": "bones", "by": 2, "uses": 2}
    skill = create_ability(cast.staff, Skill, {"name": "Grit", "ranks": [rank]})
    give_ranks(cast.staff, cast.ysolde, skill, 1)
    assert "characters (2)" in plan_deletion(cast.staff, cast.player.member).obstacles[0]
    delete(cast.staff, cast.ysolde)
    assert cast.total("tokens", twin) == 4
    delete(cast.staff, twin)
    phone, link = browser_of(cast.player), cast.player.member.keys.get()
    delete(cast.staff, cast.player.member)
    assert phone.get(cast.url("characters")).url.startswith("/sign-in/")
    assert Revocation.objects.filter(id=link.uuid).exists()


def test_a_spend_or_a_payment_is_history(cast, twin):
    pay(cast.player, twin, cast.marrow, "points", 1)
    spend(cast.player, cast.ysolde, "fatigue", 1)
    for character in (twin, cast.marrow, cast.ysolde):
        with refused("not_possible"):
            delete(cast.staff, character)
    page = browser_of(cast.staff).get(cast.url("delete-character", twin))
    assert "Isolde has entries in the ledger (1)" in words(page)


@pytest.mark.parametrize("walk_in_stays", [False, True])
def test_a_player_who_was_taken_for_a_walk_in_keeps_answers_and_payment(cast, walk_in_stays):
    event = cast.event(date(2099, 5, 2), date(2099, 5, 4), price=60, capacity=2)
    meals, bunk = ask(cast, "Meals"), ask(cast, "Bunk")
    known, walk_in = (Viewer.of(add_member(cast.staff, name)) for name in ("Sam", "Sammy"))
    wren = cast.character("Wren", walk_in)
    put(cast.staff, meals, come(known, event), "Vegan")
    check_in(cast.staff, event, walk_in.member, wren)
    assert come(cast.rival, event).state == "waiting"
    at_desk = update_registration(cast.staff, walk_in.member.registrations.get(), {"owed": 0})
    put(cast.staff, meals, at_desk, "Any")
    put(cast.staff, bunk, at_desk, "Top")
    stays, goes = (walk_in, known) if walk_in_stays else (known, walk_in)
    kept = merge(cast.staff, stays.member, goes.member).registrations.get()
    assert (kept.owed, kept.character, kept.is_walk_in) == (0, wren, False)
    assert (text_of(meals, kept), text_of(bunk, kept)) == ("Vegan", "Top")
    assert states(event) == {stays.member.name: "coming", "Riley": "coming"}
