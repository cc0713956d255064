from datetime import timedelta

import pytest
from django.utils import timezone

from larp.campaign.campaigns.settings import change_settings
from larp.campaign.characters.roster import edit_character
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.learning.catalogue import create_ability, revise_ability
from larp.campaign.ledger import stocks
from larp.campaign.ledger.services import reverse, spend
from larp.campaign.paper.tallies import Count, record_tallies, tally_sheet
from larp.campaign.rituals import services
from larp.campaign.rituals.models import Ritual
from tests.helpers import race, refused, stored_data


def ritual(cast, **details):
    values = {"name": "Mend", "bones_needed": 10, "fatigue_cost": 6, "activations": 2}
    return create_ability(cast.staff, Ritual, values | {"is_cooperative": True} | details)


def fatigue(cast):
    return cast.total("fatigue", cast.ysolde), cast.total("fatigue", cast.marrow)


def prepared(cast):
    return list(stocks.held_by(cast.ysolde, current_day(cast.campaign)))


def together(cast, viewer, mend, share=4, **options):
    return services.cast(viewer, mend, cast.ysolde, assistants=[(cast.marrow, share)], **options)


def test_bones_are_needed_but_only_the_fatigue_is_paid(cast):
    mend = ritual(cast)
    for _ in range(2):
        services.cast(cast.player, mend, cast.ysolde)
    assert fatigue(cast) == (12, 0)
    with refused("too_few_bones", match="needs 10 Bones available, and there are 8: 2 short"):
        services.cast(cast.player, mend, cast.ysolde)


def test_activations_are_ticked_off_until_none_is_left(cast):
    services.cast(cast.player, ritual(cast), cast.ysolde)
    (mend,) = prepared(cast)
    stocks.use(cast.player, mend)
    last = stocks.use(cast.player, mend)
    assert prepared(cast) == []
    with refused("out_of_bounds"):
        stocks.use(cast.player, mend)
    reverse(cast.player, last)
    assert prepared(cast)[0].left == 1


def test_a_backlash_costs_fatigue_needs_a_note_and_prepares_nothing(cast):
    mend = ritual(cast)
    with refused("invalid", match="what the backlash was"):
        services.cast(cast.player, mend, cast.ysolde, "backlash")
    services.cast(cast.player, mend, cast.ysolde, "backlash", "Frogs")
    assert (fatigue(cast), prepared(cast)) == ((6, 0), [])
    assert cast.ysolde.entries.first().reason == "Mend, backlash: Frogs"


def test_nobody_is_charged_until_everyone_has_consented(cast):
    casting = together(cast, cast.player, ritual(cast, bones_needed=48))
    services.consent(cast.player, casting)
    assert fatigue(cast) == (0, 0)
    assert services.consent(cast.rival, casting).state == "recorded"
    assert fatigue(cast) == (2, 4)
    with refused("not_waiting"):
        services.consent(cast.rival, casting)


def test_declining_charges_nobody(cast):
    casting = services.cancel(cast.rival, together(cast, cast.player, ritual(cast)))
    with refused("not_waiting"):
        services.consent(cast.staff, casting)
    assert fatigue(cast) == (0, 0)


def test_a_referee_records_for_all_unless_they_take_part(cast):
    mend = ritual(cast)
    assert together(cast, cast.referee, mend).state == "recorded"
    own, npc = cast.character("Sunniva", cast.referee), cast.character("Pell")
    assert services.cast(cast.referee, mend, own, assistants=[(npc, 6)]).state == "recorded"
    assert services.cast(cast.referee, mend, own, assistants=[(cast.marrow, 6)]).state == "asked"


def test_it_is_recorded_for_all_or_for_none(cast):
    mend = ritual(cast)
    spend(cast.rival, cast.marrow, "fatigue", 25)
    before = stored_data()
    with refused("out_of_bounds", match="Marrow has only 3"):
        together(cast, cast.referee, mend)
    assert stored_data() == before


@pytest.mark.parametrize("share", [-1, 7])
def test_shares_must_fit_the_cost(cast, share):
    with refused("invalid", match="from 0 to 6"):
        together(cast, cast.referee, ritual(cast), share)


def test_who_may_lead_and_assist(cast):
    solo, mend = ritual(cast, name="Ward", is_cooperative=False), ritual(cast)
    with refused("invalid", match="cast alone"):
        together(cast, cast.referee, solo)
    with refused("invalid", match="each named once"):
        services.cast(cast.referee, mend, cast.ysolde, assistants=[(cast.ysolde, 1)])
    with refused("not_found"):
        services.cast(cast.rival, mend, cast.ysolde)
    edit_character(cast.staff, cast.marrow, {"may_lead": False})
    with refused("invalid", match="who may lead"):
        services.cast(cast.rival, mend, cast.marrow)
    assert together(cast, cast.referee, mend).state == "recorded"


def test_a_casting_is_undone_whole(cast, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    casting = services.consent(cast.rival, together(cast, cast.player, ritual(cast)))
    with refused("part_of_ritual"):
        reverse(cast.staff, casting.entries.last())
    used = stocks.use(cast.player, prepared(cast)[0])
    with refused("out_of_bounds"):
        services.undo(cast.player, casting)
    assert fatigue(cast) == (2, 4)
    reverse(cast.player, used)
    time_machine.shift(timedelta(minutes=11))
    with refused("undo_expired"):
        services.undo(cast.player, casting)
    services.undo(cast.staff, casting)
    assert (fatigue(cast), prepared(cast)) == ((0, 0), [])


@pytest.mark.parametrize(("expire", "left"), [(True, 0), (False, 1)])
def test_a_new_day_expires_prepared_rituals_if_the_campaign_says_so(cast, expire, left):
    cast.player.member.campaign = change_settings(cast.organiser, {"prepared_expire": expire})
    event = events.open_event(cast.staff, cast.event())
    services.cast(cast.player, ritual(cast), cast.ysolde)
    (mend,) = prepared(cast)
    events.start_new_day(cast.staff, event, after=1)
    assert len(prepared(cast)) == left
    if expire:
        with refused("expired"):
            stocks.use(cast.player, mend)


def test_racing_consents_record_it_once(racing_cast):
    cast = racing_cast
    casting = together(cast, cast.player, ritual(cast))
    race(*[lambda: services.consent(cast.rival, casting)] * 4)
    assert fatigue(cast) == (2, 4)


def test_a_waiting_casting_keeps_the_terms_that_it_was_cast_under(cast):
    mend = ritual(cast)
    casting = together(cast, cast.player, mend)
    revise_ability(cast.staff, mend, {"bones_needed": 99, "fatigue_cost": 12, "activations": 5})
    services.consent(cast.rival, casting)
    assert (fatigue(cast), prepared(cast)[0].left) == ((2, 4), 2)


def test_consent_after_the_card_was_tallied_does_not_count_twice(cast):
    events.open_event(cast.staff, cast.event())
    casting, today = together(cast, cast.player, ritual(cast)), current_day(cast.campaign)
    counts = [
        Count(row["fatigue"].key, {"Ysolde": 2, "Marrow": 4}[row["fatigue"].character.name])
        for row in tally_sheet(cast.staff, today)
    ]
    record_tallies(cast.staff, today, counts)
    services.consent(cast.rival, casting)
    assert fatigue(cast) == (2, 4)
