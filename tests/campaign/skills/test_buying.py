from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.characters.roster import edit_character
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.learning.services import grant
from larp.campaign.ledger.pools import add_pool, update_pool
from larp.campaign.ledger.services import reverse, spend
from larp.campaign.ledger.stocks import held_by, use
from larp.campaign.skills import services
from larp.campaign.skills.models import Purchase, Skill
from larp.campaign.skills.queries import dependants_of
from tests.cast import browser_of
from tests.helpers import race, refused, stored_data
from tests.skills import POINTS, School


def refund(cast, purchase):
    along_with = [each.uuid for each in dependants_of(cast.staff, purchase)]
    services.refund(cast.staff, purchase, along_with)


def uses(cast):
    held = held_by(cast.ysolde, current_day(cast.campaign), with_secrets=True)
    return [(each.name, each.left, each.capacity) for each in held]


def last_notice(cast):
    return cast.ysolde.notices.latest("id").text


def test_ranks_are_bought_in_turn_until_there_are_no_more(cast, school):
    skill = school.write("Alchemy")
    assert [school.buy(skill).price for _ in range(3)] == [2, 4, 6]
    assert (school.ranks(), school.points) == ({"Alchemy": 3}, 8)
    with refused("cannot_buy", "no higher rank"):
        school.buy(skill)
    assert list(ledger_differences(cast.campaign)) == []


def test_only_the_terms_that_were_shown_are_charged(cast, school):
    skill = school.write("Alchemy")
    buy = partial(services.buy, cast.player, cast.ysolde, skill)
    school.revise(skill, ranks="3, 4")
    before = stored_data()
    with refused("price_changed", "Alchemy 1 now costs 3 Character points"):
        buy(1, 2)
    with refused("price_changed"):
        buy(1, 3, "silver")
    with refused("rank_changed"):
        buy(2, 4)
    assert stored_data() == before


def test_why_not_names_everything_that_is_lacking(cast, school):
    elf, _ = school.field()
    herbs = school.write("Herbs")
    skill = school.write("Alchemy", "30", "Herbs 2 or teacher; Race: Elf")
    assert school.offer(skill).why_not == [
        "Needs Herbs 2 or a teacher.",
        "Needs Race: Elf.",
        "Ysolde has only 20 Character points.",
    ]
    with refused("cannot_buy", "Needs Race: Elf"):
        school.buy(skill)
    school.choose(elf)
    school.set_points(36)
    school.buy(herbs)
    assert school.offer(skill).why_not == ["Needs Herbs 2 or a teacher."]
    school.buy(herbs)
    assert school.offer(skill).why_not == []


def test_a_lesson_is_a_teacher_and_reveals_a_secret_skill(cast, school):
    skill = school.write("Alchemy", "2", "teacher", is_secret=True)
    with refused("not_found"):
        school.buy(skill)
    with refused("cannot_buy", "has not been taught"):
        school.buy(skill, cast.staff)
    grant(cast.staff, cast.ysolde, [skill])
    refund(cast, school.buy(skill))
    assert school.ranks() == {"Alchemy": 0}


def test_choices_change_a_price_but_never_below_nought(cast, school):
    elf, dwarf = school.field()
    skill = school.write("Alchemy", price_changes="Race: Elf -5; Race: Dwarf +2")
    school.choose(dwarf)
    assert school.offer(skill).price == 4
    school.choose(elf)
    assert [school.buy(skill).price for _ in range(3)] == [0, 1, 3]
    assert school.points == 16


def test_a_removed_choice_counts_for_its_holders_and_a_hidden_one_for_nobody(cast, school):
    elf, _ = school.field()
    school.choose(elf)
    skill = school.write("Archery", "3", "Race: Elf", price_changes="Race: Elf -1")
    elf.is_removed = True
    elf.save()
    assert (school.offer(skill).price, school.offer(skill).why_not) == (2, [])
    cast.campaign.fields.update(is_private=True)
    offer = school.offer(skill)
    assert (offer.price, offer.why_not) == (3, ["It is not open to this character yet."])
    assert school.revise(skill, name="Bowmanship").name == "Bowmanship"


def test_players_buy_between_events_and_staff_at_any_time(cast, school):
    skill, own = school.write("Alchemy"), cast.character("Sunniva", cast.staff)
    event = events.open_event(cast.staff, cast.event())
    with refused("buying_closed", "when Spring ends"):
        school.buy(skill)
    with refused("buying_closed"):
        services.buy(cast.staff, own, skill, 1, 2)
    school.buy(skill, cast.staff)
    assert last_notice(cast) == "Stan bought Alchemy 1 for you, for 2 Character points."
    events.close_event(cast.staff, event)
    assert school.buy(skill).rank == 2


def test_nothing_is_bought_without_a_pool_or_by_the_dead(cast, school):
    skill = school.write("Alchemy", "0")
    edit_character(cast.staff, cast.ysolde, {"status": "dead"})
    with refused("buying_closed", "is dead"):
        school.buy(skill)
    services.change_settings(cast.staff, {"pool": None})
    with refused("buying_closed", "choose the pool"):
        school.buy(skill)
    with refused("invalid", "a pool that lasts"):
        services.change_settings(cast.staff, {"pool": cast.campaign.pools.get(key="mana")})


def test_a_rank_raises_a_pool_and_adds_uses_and_a_refund_takes_them_back(cast, school):
    skill = school.write("Grit", "2 (+2 Bones, 1 use a day), 3 (+1 Full mana, 2 uses a day)")
    first, second = school.buy(skill), school.buy(skill)
    assert (cast.total("bones"), cast.total("mana"), uses(cast)) == (22, 9, [("Grit", 3, 3)])
    with refused("part_of_purchase"):
        reverse(cast.staff, first.payment)
    use(cast.player, first.stock)
    refund(cast, second)
    assert (school.ranks(), cast.total("mana"), uses(cast)) == ({"Grit": 1}, 8, [("Grit", 0, 1)])
    refund(cast, first)
    assert (school.ranks(), school.points, cast.total("bones"), uses(cast)) == ({}, 20, 20, [])
    school.buy(skill)
    assert uses(cast) == [("Grit", 0, 1)]
    assert list(ledger_differences(cast.campaign)) == []


def test_an_erratum_alters_no_sheet_but_for_the_name(cast, school):
    skill = school.write("Grit", "2 (+2 Bones, 1 use a day), 3")
    bought = school.buy(skill)
    school.revise(skill, name="Nerve", ranks="9 (+5 Full mana, 4 uses a day), 3 (1 use a day)")
    assert (school.points, cast.total("bones"), uses(cast)) == (18, 22, [("Nerve", 1, 1)])
    school.buy(skill)
    assert uses(cast) == [("Nerve", 2, 2)]
    refund(cast, bought)
    assert (school.points, cast.total("bones"), cast.total("mana")) == (20, 20, 8)
    assert last_notice(cast) == (
        "Stan took back Nerve 1 and Nerve 2. You have 5 Character points back."
    )


def test_a_refund_takes_what_depends_on_it_and_nothing_else(cast, school):
    herbs, lore = school.write("Herbs", "1, 1"), school.write("Lore", "1")
    brewing = school.write("Brewing", "1, 1", "Herbs 2 or teacher")
    taught = school.write("Salves", "1", "Herbs 2 or teacher")
    others = [
        school.write("Poisons", "1", "Brewing"),
        school.write("Cooking", "1", "Herbs 2 or Lore"),
        school.write("Foraging", "1", "Herbs"),
    ]
    grant(cast.staff, cast.ysolde, [taught])
    # She never met this one's prerequisite, so it rests on nothing.
    services.give_ranks(cast.staff, cast.ysolde, school.write("Gift", "1", "Brewing 2"), 1)
    _, second, *_ = map(school.buy, [herbs, herbs, lore, brewing, taught, *others])
    going = dependants_of(cast.staff, second)
    assert list(map(str, going)) == ["Brewing 1", "Poisons"]
    with refused("dependants_changed", "Brewing 1 and Poisons"):
        services.refund(cast.staff, second, [going[0].uuid])
    refund(cast, second)
    assert set(school.ranks()) == {"Herbs", "Lore", "Salves", "Cooking", "Foraging", "Gift"}
    with refused("not_held", "is refunded"):
        services.refund(cast.staff, second)


def test_a_refund_that_would_break_a_bound_changes_nothing(cast, school):
    bought = school.buy(school.write("Grit", "2 (+2 Bones)"))
    spend(cast.player, cast.ysolde, "fatigue", 21)
    before = stored_data()
    with refused("out_of_bounds", "Grit cannot be refunded. Ysolde has used 21 Fatigue today"):
        refund(cast, bought)
    assert stored_data() == before


def test_a_refund_goes_to_the_pool_that_paid(cast, school):
    bought = school.buy(school.write("Alchemy"))
    services.change_settings(cast.staff, {"pool": add_pool(cast.staff, "Favour", "lasting")})
    refund(cast, bought)
    assert (school.points, cast.total("favour")) == (20, 0)


def test_a_players_pool_may_pay_for_all_their_characters(cast, school):
    update_pool(cast.staff, cast.campaign.pools.get(key=POINTS), {"belongs_to": "player"})
    skill, second = school.write("Alchemy", "12"), cast.character("Wren", cast.player)
    bought = services.buy(cast.player, second, skill, 1, 12)
    assert school.offer(skill).why_not == ["Ysolde has only 8 Character points."]
    refund(cast, bought)
    assert school.points == 20


def test_staff_give_ranks_for_nothing_and_a_second_import_changes_nothing(cast, school):
    skill = school.write("Grit", "2 (+1 Bones), 3 (+1 Bones), 4 (+1 Bones)", "teacher")
    give = partial(services.give_ranks, cast.staff, cast.ysolde, skill)
    give(2, "Old sheet", raise_pools=False)
    before = stored_data()
    give(2)
    give(1)
    with refused("invalid", "Grit has 3 ranks"):
        give(4)
    assert stored_data() == before
    give(3)
    assert (school.ranks(), school.points, cast.total("bones")) == ({"Grit": 3}, 20, 21)
    refund(cast, Purchase.objects.get(rank=1))
    assert (school.ranks(), school.points, cast.total("bones")) == ({}, 20, 20)


class TestApproval:
    @pytest.fixture(autouse=True)
    def _needs_approval(self, school):
        school.require_approval()

    def test_a_request_sets_its_price_aside_and_is_approved_at_that_price(self, cast, school):
        skill = school.write("Grit", "15 (+1 Bones)")
        request = school.buy(skill)
        assert (school.ranks(), school.points, cast.total("bones")) == ({}, 5, 20)
        with refused("cannot_buy", "only 5"):
            school.buy(school.write("Alchemy", "6"))
        with refused("cannot_buy", "awaits approval"):
            school.buy(skill)
        with refused("request_waiting"):
            services.give_ranks(cast.staff, cast.ysolde, skill, 1)
        school.revise(skill, ranks="19 (+1 Bones)")
        services.approve(cast.staff, request)
        assert (school.ranks(), school.points, cast.total("bones")) == ({"Grit": 1}, 5, 21)
        assert last_notice(cast) == "Stan approved Grit."
        with refused("not_waiting", "already been approved"):
            services.withdraw_request(cast.player, request)

    def test_a_whole_path_can_be_asked_for_and_is_approved_in_order(self, cast, school):
        herbs = school.write("Herbs")
        requests = list(map(school.buy, [herbs, herbs, school.write("Alchemy", "1", "Herbs 2")]))
        with refused("out_of_order", "Approve Herbs 1 first"):
            services.approve(cast.staff, requests[1])
        with refused("cannot_buy", "Needs Herbs 2"):
            services.approve(cast.staff, requests[2])
        for request in requests:
            services.approve(cast.staff, request)
        assert school.ranks() == {"Herbs": 2, "Alchemy": 1}

    def test_a_refusal_says_why_and_takes_the_requests_that_rest_on_it(self, cast, school):
        skills = school.write("Herbs", "2"), school.write("Alchemy", "3", "Herbs")
        first, *_ = map(school.buy, [*skills, school.write("Lore", "1")])
        with refused("invalid", "Say why"):
            services.refuse(cast.staff, first, " ")
        services.refuse(cast.staff, first, "Play it out first")
        assert school.points == 19
        assert last_notice(cast) == (
            "Stan refused Herbs and Alchemy: Play it out first. You have 5 Character points back."
        )
        assert school.buy(skills[0]).is_waiting

    def test_only_its_player_or_staff_withdraw_a_request(self, cast, school):
        request = school.buy(school.write("Herbs"))
        with refused("not_found"):
            services.withdraw_request(cast.rival, request)
        services.withdraw_request(cast.player, request)
        assert (school.points, school.ranks()) == (20, {})

    def test_a_refund_takes_the_requests_that_rest_on_it(self, cast, school):
        herbs = school.write("Herbs")
        held = school.buy(herbs, cast.staff)
        school.buy(herbs)
        school.buy(school.write("Alchemy", "1", "Herbs 2"))
        refund(cast, held)
        assert (school.points, Purchase.objects.standing().count()) == (20, 0)

    def test_nothing_is_bought_outright_on_the_strength_of_a_request(self, cast, school):
        herbs = school.write("Herbs")
        school.buy(herbs)
        school.require_approval(False)
        assert school.offer(herbs).why_not == ["A request for it awaits approval."]
        assert school.offer(school.write("Alchemy", "1", "Herbs")).why_not == ["Needs Herbs 1."]

    def test_staff_approve_their_own_only_when_they_are_alone(self, cast, school):
        own = cast.character("Sunniva", cast.organiser)
        request = services.buy(cast.organiser, own, school.write("Herbs", "0"), 1, 0)
        with refused("own_character"):
            services.approve(cast.organiser, request)
        cast.campaign.members.filter(role="staff").update(role="referee")
        assert services.approve(cast.organiser, request).is_held


@pytest.mark.parametrize("needs_approval", [False, True])
def test_racing_purchases_never_overdraw_or_double_a_rank(racing_cast, needs_approval):
    cast, school = racing_cast, School(racing_cast)
    school.require_approval(needs_approval)
    skills = [school.write(f"Skill {letter}", "8, 1") for letter in "ABC"]
    results = race(*(partial(services.buy, cast.player, cast.ysolde, s, 1, 8) for s in skills * 2))
    bought = [each.skill for each in results if isinstance(each, Purchase)]
    assert (len(bought), len(set(bought)), cast.total(POINTS)) == (2, 2, 4)


def test_a_request_is_not_both_approved_and_withdrawn(racing_cast):
    cast, school = racing_cast, School(racing_cast)
    school.require_approval()
    request = school.buy(school.write("Herbs"))
    race(
        partial(services.approve, cast.staff, request),
        partial(services.withdraw_request, cast.player, request),
    )
    assert (school.ranks(), school.points) in [({"Herbs": 1}, 18), ({}, 20)]


def test_no_page_asks_more_for_three_hundred_skills(cast, school):
    school.field()
    first = school.write("First", "1 (+1 Bones), 2", price_changes="Race: Elf -1")
    second = school.write("Second", "1", "First 2 or Race: Elf")
    school.buy(first)
    phone = browser_of(cast.player)
    pages = [cast.url(name, cast.ysolde) for name in ("buy-skills", "api-skill-offers")]
    pages += [cast.url("skills"), cast.url("api-skills"), cast.url("skill", second)]

    def counts():
        for address in pages:
            with CaptureQueriesContext(connection) as queries:
                assert phone.get(address).status_code == 200
            yield len(queries)

    def add(numbers):
        cards = (second.card() | {"name": f"Skill {number}"} for number in numbers)
        Skill.objects.bulk_create(Skill(campaign=cast.campaign, **card) for card in cards)
        school.revise(second, ranks=str(numbers.stop))

    # A list that fits on one page is not counted.
    add(range(100))
    before = list(counts())
    add(range(100, 300))
    assert list(counts()) == before
