import random
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openskill.models import PlackettLuce

from dueling.duels import services
from dueling.duels.models import Duel, ResultsMark
from dueling.duels.terms import Terms
from dueling.ladder.queries import Tally, career, ladder, ranks
from dueling.ladder.ratings import rate
from dueling.ladder.web import rating_chart
from larp.campaign.characters.roster import edit_character
from tests.cast import Script, browser_of
from tests.effort import rows_fetched


def report(cast, winner, white=None, black=None, is_ranked=True):
    duel = cast.duel_on(Terms(is_ranked=is_ranked), white, black)
    return services.end_duel(cast.referee, duel, 0, "reported", winner)


def standing(cast):
    return [(rung.rank, rung.character.name, rung.skill.rating) for rung in ladder(cast.campaign)]


def test_ratings_are_openskills_whatever_was_asked_before():
    rng, model = random.Random(1), PlackettLuce()
    results = [
        (n, *rng.sample(range(6), 2), rng.choice(["white", "black", ""])) for n in range(170)
    ]
    overturned = [*results[:3], (3, 0, 1, "black"), *results[4:]]
    for run in (results[:120], results, overturned, results[1:], results):
        expected = {each: model.rating() for each in range(6)}
        for _, white, black, winner in run:
            scores = [int(winner == "white"), int(winner == "black")]
            teams = model.rate([[expected[white]], [expected[black]]], scores=scores)
            (expected[white],), (expected[black],) = teams
        ratings = rate(run)
        mus = {each: skill.mu for each, skill in ratings.skills.items()}
        assert mus == pytest.approx({each: rating.mu for each, rating in expected.items()})
        assert [duel for duel, _ in ratings.history(0)] == [r[0] for r in run if 0 in r[1:3]]


def test_a_ruling_corrects_the_ladder(cast):
    duel = report(cast, "white")
    assert standing(cast) == [(1, "Ysolde", 1605), (2, "Marrow", 1395)]
    services.end_duel(cast.referee, duel, 1, "ruling", "black", "Misheard")
    assert ranks(cast.campaign) == {cast.marrow.pk: 1, cast.ysolde.pk: 2}
    services.end_duel(cast.referee, duel, 2, "void", None, "Never played")
    assert ranks(cast.campaign) == {}
    for after in (3, 4):
        services.take_back(cast.referee, duel, after)
    assert ranks(cast.campaign)[cast.ysolde.pk] == 1
    services.take_back(cast.referee, duel, 5)
    assert ranks(cast.campaign) == {}


def test_results_are_read_again_only_after_one_has_changed(cast):
    def reads_duels():
        with CaptureQueriesContext(connection) as queries:
            ladder(cast.campaign)
        return any("duels_duel" in each["sql"] for each in queries)

    for _ in range(2):
        report(cast, "white")
        assert [reads_duels(), reads_duels()] == [True, False]


def test_results_count_in_the_order_in_which_they_ended(cast):
    first, second = report(cast, "white"), report(cast, "black")
    assert ranks(cast.campaign)[cast.marrow.pk] == 1
    Duel.objects.filter(pk=first.pk).update(ended_at=second.ended_at + timedelta(minutes=1))
    ResultsMark.renew(cast.campaign.pk)
    assert ranks(cast.campaign)[cast.ysolde.pk] == 1


def test_equal_ratings_share_a_rank_and_only_the_active_have_one(cast):
    ash, birch = cast.character("Ash"), cast.character("Birch")
    report(cast, "white")
    report(cast, "white", ash, birch)
    report(cast, "black", is_ranked=False)
    assert [rank for rank, *_ in standing(cast)] == [1, 1, 3, 3]
    edit_character(cast.staff, ash, {"status": "dead"})
    assert standing(cast) == [(1, "Ysolde", 1605), (2, "Birch", 1395), (2, "Marrow", 1395)]
    assert (career(ash).rank, career(ash).skill.rating) == (None, 1605)
    assert ranks(cast.outsider.campaign) == {}


def test_a_duelists_record_on_the_page_and_in_the_api(cast):
    client, script = browser_of(cast.rival), Script(cast.rival)
    assert script.get(cast.url("api-duelist", cast.ysolde)).json()["rating"] is None
    report(cast, "black", cast.marrow, cast.ysolde)
    for winner in ("white", None, "black"):
        report(cast, winner)
    report(cast, "black", is_ranked=False)
    services.end_duel(cast.referee, report(cast, "white"), 1, "void", None, "A test")
    cast.duel()
    assert career(cast.marrow).friendly == Tally(1, 0, 0)
    record = script.get(cast.url("api-duelist", cast.ysolde)).json()
    assert record["ranked"] == {"wins": 2, "draws": 1, "losses": 1}
    assert record["friendly"] == {"wins": 0, "draws": 0, "losses": 1}
    assert record["is_provisional"]
    bouts = script.get(cast.url("api-duelist-duels", cast.ysolde)).json()["results"]
    assert [bout["rating"] for bout in bouts[:4]] == [None, None, None, record["rating"]]
    assert sum(bout["change"] or 0 for bout in bouts) == record["rating"] - 1500
    page = client.get(cast.url("duelist", cast.ysolde))
    assert f"From 1500 to {record['rating']} in 4 ranked duels" in page.text
    outcomes = [bout.outcome for bout in page.context["bouts"]]
    assert outcomes == ["", "", "lost", "lost", "drawn", "won", "won"]

    assert ", provisional" in client.get(cast.url("ladder")).text
    report(cast, "white")
    assert ", provisional" not in client.get(cast.url("ladder")).text
    top = script.get(cast.url("api-ladder")).json()["results"][0]
    assert (top["name"], top["rank"], top["ranked"]["wins"]) == ("Ysolde", 1, 3)


def test_an_npc_is_secret_from_players_until_they_duel(cast):
    npc = cast.character("The Warden")

    def statuses(viewer):
        routes = ("duelist", "api-duelist", "api-duelist-duels")
        return {browser_of(viewer).get(cast.url(name, npc)).status_code for name in routes}

    assert (statuses(cast.player), statuses(cast.referee)) == ({404}, {200})
    cast.duel(white=npc)
    assert statuses(cast.player) == {200}


def test_no_page_asks_more_queries_for_more_duels(cast):
    client, counts = browser_of(cast.player), []
    urls = [cast.url("ladder"), cast.url("api-ladder")]
    urls += [cast.url(name, cast.ysolde) for name in ("duelist", "api-duelist-duels")]
    client.get(urls[0])
    for names in ("A", "BCD"):
        for name in names:
            report(cast, "white", black=cast.character(name))
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(url).status_code for url in urls} == {200}
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("ratings", [[1500], [1605], [1395, 900, 2600], list(range(1000, 3000))])
def test_a_chart_fits_its_box_and_has_few_labels(ratings):
    chart = rating_chart(ratings)
    assert all(0 <= point.x <= 100 and 0 < point.y < 100 for point in chart.points)
    assert min(chart.points, key=lambda point: point.y).rating == max(1500, *ratings)
    assert 2 <= len(chart.gridlines) <= 8
    assert 2 <= len(chart.ticks) <= 6


def test_a_rank_and_the_top_of_the_ladder_agree_with_the_whole_of_it(cast):
    duelists = [cast.character(name) for name in "FEDCBA"]
    for white, black in ((0, 1), (2, 3), (4, 5), (0, 5)):
        report(cast, "white", duelists[white], duelists[black])
    for leaver in (None, duelists[0], duelists[4]):
        if leaver:
            edit_character(cast.staff, leaver, {"status": "retired"})
        whole, everyone = ladder(cast.campaign), cast.campaign.characters.all()
        assert [ladder(cast.campaign, top) for top in range(8)] == [whole[:n] for n in range(8)]
        by_pk = {rung.character.pk: rung.rank for rung in whole}
        assert [career(each).rank for each in everyone] == [by_pk.get(each.pk) for each in everyone]


def test_a_rank_and_the_top_of_the_ladder_fetch_no_row_for_each_character(cast):
    def fetched():
        with rows_fetched() as rows:
            assert career(cast.marrow).rank == 2
            assert len(ladder(cast.campaign, 1)) == 1
        return len(rows)

    report(cast, "white")
    ladder(cast.campaign)
    before = fetched()
    cast.character("Bystander")
    assert fetched() == before
