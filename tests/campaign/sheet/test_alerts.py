from dueling.duels.terms import Terms as DuelTerms
from larp.arena.battles import services
from larp.arena.battles.terms import Terms
from larp.campaign.sheet.alerts import sheet_alerts


def test_the_most_pressing_alert_is_shown_and_the_rest_are_folded(cast):
    for name in ("Hask", "Pim"):
        services.issue(cast.staff, cast.character(name), cast.ysolde, Terms())
    services.seat_both(cast.referee, cast.ysolde, cast.marrow, Terms(is_draft=True))
    cast.duel_on(DuelTerms())
    found = sheet_alerts(cast.campaign, cast.ysolde)
    assert (found.first.route, len(found.folded)) == ("duel", 3)
