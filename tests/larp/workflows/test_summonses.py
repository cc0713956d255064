from dueling.duels.terms import Terms as DuelTerms
from larp.arena import services
from larp.arena.terms import Terms
from larp.workflows.summonses import summonses


def test_what_is_folded_away_is_counted_by_kind(cast):
    for name in ("Hask", "Pim"):
        services.issue(cast.staff, cast.character(name), cast.ysolde, Terms())
    for _ in range(2):
        services.start_against_computer(cast.player, cast.ysolde, Terms(is_draft=True))
    cast.duel_on(DuelTerms())
    found = summonses(cast.campaign, cast.ysolde)
    assert [each.route for each in found.shown] == ["duel"]
    assert sorted(found.folded_in_words.removeprefix("Also ").split(", ")) == [
        "2 battles",
        "2 challenges",
    ]
