"""A skill's terms name a secret skill, a hidden pool and a hidden choice. No player learns them."""

from uuid import uuid4

import pytest

from larp.base.transactions import writing
from larp.campaign.learning.services import grant
from larp.campaign.ledger.models import LARGEST_TOTAL, Pool
from larp.campaign.ledger.services import set_total
from larp.campaign.skills import services
from larp.campaign.skills.offers import Shop
from tests.cast import Script, browser_of
from tests.helpers import refused
from tests.pages import words
from tests.site.every_route.searching import everything_seen_by, where
from tests.skills import School

pytestmark = pytest.mark.any_database


@pytest.fixture
def school(cast, scene):
    return School(cast)


def hidden_pool(cast):
    values = {"key": "taint", "name": "TAINT", "kind": Pool.Kind.LASTING, "is_hidden": True}
    return cast.campaign.pools.create(**values)


def ask(cast, skill):
    """As if between events."""
    with writing():
        shop = Shop(cast.player, cast.ysolde)
        return services.take_offer(shop, shop.offer(skill))


def test_terms_and_versions_name_nothing_secret(cast, scene, school):
    secret, pool = school.write("NECROMANCY", is_secret=True), hidden_pool(cast)
    (choice,) = school.field("BLOODLINE", ["GHOUL"])
    skill = school.write("Embalming", "1 (+1 TAINT), 2", "NECROMANCY 2 or teacher; NECROMANCY")
    school.revise(skill, prerequisites="NECROMANCY or BLOODLINE: GHOUL")
    school.revise(skill, price_changes="BLOODLINE: GHOUL -1")
    cast.campaign.fields.filter(name="BLOODLINE").update(seen_by="staff")
    services.give_ranks(cast.staff, cast.ysolde, skill, 1)
    secrets = ("NECROMANCY", secret.reference, "GHOUL", "BLOODLINE", str(choice.uuid))

    for viewer in (cast.player, cast.rival, cast.referee):
        seen = everything_seen_by(viewer, scene, skill_id=skill.uuid)
        assert where(seen, *secrets, pool.name, f'"{pool.key}"') == []
        assert "Price changes" not in seen["skill"]
    seen = everything_seen_by(cast.staff, scene, skill_id=skill.uuid)
    assert {"skill", "buy-skill", "buy-skills"} <= set(where(seen, "NECROMANCY"))

    grant(cast.staff, cast.ysolde, [secret])
    page = browser_of(cast.player).get(cast.url("buy-skill", cast.ysolde, skill))
    assert "Needs NECROMANCY 1." in page.text


def test_a_secret_skill_changes_no_count_search_or_refusal(cast, scene, school):
    phone = Script(cast.player)

    def answers(skill_id):
        lists = cast.url("api-skills"), cast.url("api-skill-offers", cast.ysolde)
        terms = {"skill": str(skill_id), "rank": 1, "price": 2}
        replies = [
            *map(phone.get, lists),
            phone.post(cast.url("api-purchases", cast.ysolde), terms),
        ]
        pages = cast.url("skills"), cast.url("buy-skills", cast.ysolde)
        found = [words(browser_of(cast.player).get(each, {"q": "necro"})) for each in pages]
        return [each.text.replace(str(skill_id), "") for each in replies] + found

    before = answers(uuid4())
    secret = school.write("Necromancy", is_secret=True)
    assert answers(secret.uuid) == before
    assert (
        browser_of(cast.player).get(cast.url("buy-skill", cast.ysolde, secret)).status_code == 404
    )


def test_nobody_else_learns_of_a_secret_skill_from_its_holder(cast, scene, school):
    secret = school.write("NECROMANCY", "2 (+1 Bones, 1 use a day), 3", is_secret=True)
    grant(cast.staff, cast.ysolde, [secret])
    school.buy(secret, cast.staff)
    ask(cast, secret)
    for viewer in (cast.rival, cast.referee):
        seen = everything_seen_by(viewer, scene, skill_id=secret.uuid)
        assert where(seen, "NECROMANCY") == []


def test_a_request_does_not_follow_its_skill_into_secrecy(cast, scene, school):
    request = ask(cast, skill := school.write("Embalming"))
    school.revise(skill, name="NECROMANCY", is_secret=True)
    assert where(everything_seen_by(cast.player, scene), "NECROMANCY") == []
    with refused("cannot_buy", "has not been taught"):
        services.approve(cast.staff, request)
    services.refuse(cast.staff, request, "It is gone")
    assert where(everything_seen_by(cast.player, scene), "NECROMANCY") == []


def test_a_refusal_names_no_hidden_pool(cast, scene, school):
    set_total(cast.staff, cast.ysolde, hidden_pool(cast).key, LARGEST_TOTAL, "Steeped")
    school.require_approval(False)
    with refused("cannot_buy") as caught:
        ask(cast, school.write("Embalming", "1 (+1 TAINT)"))
    assert "TAINT" not in caught.value.message


def test_a_paying_pool_that_is_hidden_later_is_named_no_more(cast, scene, school):
    request = ask(cast, school.write("Embalming"))
    cast.campaign.pools.filter(key="character-points").update(name="TAINT", is_hidden=True)
    services.refuse(cast.staff, request, "No")
    assert cast.ysolde.notices.latest("id").text.endswith("You have 2 points back.")
    assert where(everything_seen_by(cast.player, scene), "TAINT", "character-points") == []
