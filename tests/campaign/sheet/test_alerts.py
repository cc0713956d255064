from dueling.duels.terms import Terms as DuelTerms
from larp.arena.battles import services
from larp.arena.battles.terms import Terms
from larp.campaign.sheet.alerts import sheet_alerts


def test_what_is_folded_away_is_counted_by_kind(cast):
    for name in ("Hask", "Pim"):
        services.issue(cast.staff, cast.character(name), cast.ysolde, Terms())
    services.seat_both(cast.referee, cast.ysolde, cast.marrow, Terms(is_draft=True))
    cast.duel_on(DuelTerms())
    found = sheet_alerts(cast.campaign, cast.ysolde)
    assert [each.route for each in found.shown] == ["duel"]
    counts = found.folded_in_words.removeprefix("Also ").split(", ")
    assert sorted(counts) == ["1 battle", "2 challenges"]
