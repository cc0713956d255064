import pytest

from dueling.challenges import services
from dueling.challenges.praxis import outlooks
from dueling.challenges.queries import open_challenges
from dueling.duels.models import Duel
from larp.campaign.campaigns.settings import change_settings
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger import stocks
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import reverse, spend
from larp.campaign.people.members import add_member
from tests.challenges import agreed, confirm, seen
from tests.helpers import race, refused


def configure(cast, **settings):
    change_settings(cast.organiser, settings)
    for viewer in (cast.player, cast.rival, cast.referee):
        viewer.campaign.refresh_from_db()


@pytest.fixture
def tired(cast):
    """Ysolde has 3 bones available and Marrow 4, and both have confirmed."""
    challenge = agreed(cast)
    confirm(cast.player, challenge, cast.ysolde, 17)
    return confirm(cast.rival, challenge, cast.marrow, 24)


def test_it_needs_two_confirmed_casters_and_costs_nothing(cast):
    challenge, entries = agreed(cast), Entry.objects.count()
    confirm(cast.rival, challenge, cast.marrow)
    with refused("falls_short", "1 more caster. Yet to confirm today: Ysolde"):
        services.perform(cast.rival, challenge)
    with refused("not_your_side"):
        confirm(cast.rival, challenge, cast.ysolde)
    confirm(cast.player, challenge, cast.ysolde)
    assert (
        services.perform(cast.rival, challenge).duel
        == services.perform(cast.player, challenge).duel
    )
    assert (Entry.objects.count(), Duel.objects.count()) == (entries, 1)


def test_a_spend_after_confirming_counts_and_a_spent_caster_does_not(cast):
    challenge = confirm(cast.rival, confirm(cast.player, agreed(cast), cast.ysolde), cast.marrow)
    spend(cast.player, cast.ysolde, "fatigue", 20)
    with refused("falls_short", "needs 1 more caster"):
        services.perform(cast.rival, challenge)


def test_an_assistant_counts_only_while_they_consent(cast, tired):
    helper = Viewer.of(add_member(cast.staff, "Hal"))
    wren = cast.character("Wren", helper, bones=5)
    with refused("not_found"):
        confirm(helper, tired, wren)
    services.ask(cast.player, tired, wren)
    assert list(open_challenges(helper)) == [tired]
    with refused("falls_short", "needs 5 more bones"):
        services.perform(cast.player, tired)
    confirm(helper, tired, wren)
    assert not seen(cast.player, tired).circle.shortfall
    with refused("forbidden"):
        services.perform(helper, tired)
    services.release(helper, tired, wren)
    assert seen(cast.player, tired).next_step == "The Praxis needs 5 more bones."
    today = current_day(cast.campaign).uuid
    assert services.confirm_and_perform(cast.referee, tired, [(wren, 0)], today).duel


def test_a_new_day_makes_confirmations_and_old_forms_stale(cast, tired):
    yesterday = current_day(cast.campaign)
    events.open_event(cast.staff, cast.event())
    with refused("falls_short", "Yet to confirm today: Ysolde, Marrow"):
        services.perform(cast.player, tired)
    with refused("new_day"):
        services.confirm(cast.player, tired, [(cast.ysolde, 17)], yesterday.uuid)
    assert cast.total("fatigue") == 0


def test_the_open_events_requirement_replaces_the_campaigns(cast, request):
    configure(cast, praxis_bones=8, praxis_term="Rite", bones_term="Runes")
    event = events.open_event(cast.staff, cast.event())
    tired = request.getfixturevalue("tired")
    assert seen(cast.player, tired).next_step == "The Rite needs 1 more runes."
    events.update_event(cast.staff, event, {"praxis_bones": 7})
    assert not seen(cast.player, tired).circle.shortfall
    events.close_event(cast.staff, event)
    assert seen(cast.player, tired).circle.shortfall.bones == 1


def test_an_item_spends_a_charge_that_its_player_cannot_take_back(cast, tired):
    fork = stocks.give_item(cast.staff, cast.marrow, "Fork", "", 1, opens_duels=True)
    candle = stocks.give_item(cast.staff, cast.marrow, "Candle", "", 1)
    for viewer, item in ((cast.player, fork), (cast.rival, candle)):
        with refused("cannot_use_item"):
            services.use_item(viewer, tired, item.uuid)
    assert services.use_item(cast.rival, tired, fork.uuid).duel
    with refused("forbidden"):
        reverse(cast.rival, fork.entries.first())
    with refused("cannot_use_item"):
        services.use_item(cast.rival, agreed(cast), fork.uuid)


def test_ritualists_can_be_barred_from_items(cast, tired):
    configure(cast, ritualists_use_items=False)
    his, hers = (
        stocks.give_item(cast.staff, holder, "Fork", opens_duels=True)
        for holder in (cast.marrow, cast.ysolde)
    )
    with refused("cannot_use_item"):
        services.use_item(cast.referee, tired, his.uuid)
    assert services.use_item(cast.referee, tired, hers.uuid).duel


def test_two_phones_opening_at_once_spend_one_charge(racing_cast):
    cast, challenge = racing_cast, agreed(racing_cast)
    fork = stocks.give_item(cast.staff, cast.ysolde, "Fork", "", 3, opens_duels=True)
    race(
        lambda: services.use_item(cast.player, challenge, fork.uuid),
        lambda: services.use_item(cast.referee, challenge, fork.uuid),
    )
    assert (stocks.get_stock(cast.staff, fork.uuid).left, Duel.objects.count()) == (2, 1)


def test_outlooks(cast, django_assert_num_queries):
    weak, mage = cast.character("Weak", bones=5), cast.character("Mage", caster="mana")
    armed = cast.character("Armed", caster="mana")
    stocks.give_item(cast.staff, armed, "Fork", opens_duels=True)
    pairs = [(cast.ysolde, weak), (weak, mage), (mage, armed)]
    with django_assert_num_queries(4):
        found = outlooks(cast.campaign, pairs)
    assert [(each.can_open, each.words) for each in found] == [
        (True, "Can open by the Praxis"),
        (False, "The Praxis needs 7 more bones and 1 more caster"),
        (True, "Can open with an item"),
    ]
