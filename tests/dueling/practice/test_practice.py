import json
from datetime import timedelta

import pytest
from django.utils import timezone

from dueling import rules
from dueling.duels import services as duels
from dueling.practice import replies, services
from dueling.practice.action_log import Bout
from dueling.practice.choices import Choices
from dueling.practice.models import Practice
from dueling.practice.queries import get_practice
from dueling.practice.table import export, table
from larp.campaign.backups.verification import verify
from larp.campaign.campaigns.models import Change
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas.services import revise_formula
from tests.cast import Script, browser_of
from tests.dueling.practice.steps import number, play, start
from tests.helpers import form_values, refused, stored_data


def standing(practice):
    return [each.data.get("action", each.kind) for each in Bout(practice).log.standing[1:]]


def rarer(cast, codes):
    return set(codes) - set(
        cast.campaign.formulas.filter(rarity="common").values_list("code", flat=True)
    )


def test_the_form_starts_a_duel_that_the_engine_answers(cast):
    client = browser_of(cast.player)
    page = client.get(cast.url("practice"))
    assert "Dragon" not in page.text
    values = form_values(page) | {"character": f"{cast.ysolde.uuid} mana", "colour": "black"}
    for _ in "ab":
        board = client.post(cast.url("practice"), values | {"tradition": "running"}, follow=True)
    state = board.context["state"]
    assert (state["white"]["pool"], state["black"]["pool"]) == (18, 18)
    assert (state["white"]["name"], state["is_thinking"]) == ("The Beginner", True)
    turn = replies.claim_turn()
    replies.store_reply(turn, replies.question_for(turn).answer())
    state = Script(cast.player).get(cast.url("api-practice", Practice.objects.get())).json()
    assert (state["to_act"], state["is_thinking"]) == ("black", False)
    assert state["log"][-1]["actor"] == "The Beginner"
    assert form_values(client.get(cast.url("practice")))["colour"] == "black"


@pytest.mark.parametrize(
    ("grimoire", "holds", "knows"),
    [("common", set(), set()), ("mirror", {"SAL"}, {"SAL"}), ("faced", {"HOU"}, set())],
)
def test_the_partner_holds_only_what_was_met_and_knows_only_what_was_shown(
    cast, grimoire, holds, knows
):
    duel = cast.duel("done", "HOU@a7", black=cast.character("Fen", cast.rival, "HOU", "DRA"))
    duels.resign(cast.player, duel, 2)
    practice = start(cast, partner_grimoire=grimoire)
    assert rarer(cast, Bout(practice).setup.black.grimoire) == holds
    play(cast, practice, "STE@b2")
    assert rarer(cast, replies.question_for(replies.claim_turn()).known) == knows
    services.take_back(cast.player, practice, 1)
    play(cast, practice, "SAL@b2")
    assert rarer(cast, replies.question_for(replies.claim_turn()).known) == {"SAL"}


def test_a_faced_formula_brings_no_news_of_its_errata(cast):
    duels.resign(cast.player, cast.duel("done", "DRA@a7"), 2)
    revise_formula(cast.staff, cast.campaign.formulas.get(code="DRA"), {"movement": "QN"})
    bout = Bout(start(cast, partner_grimoire="faced"))
    assert bout.setup.black.grimoire["DRA"].movement.text == "Q"
    assert bout.settings["cards"]["DRA"]["movement"] == "Q"


def test_only_staff_add_formulas_and_only_as_staff_see_them_again(cast):
    for code in ("DRA", "ZZZ"):
        with refused("forbidden"):
            start(cast, partner_formulas=(code,))
    with refused("invalid", "ZZZ"):
        start(cast, cast.staff, formulas=("ZZZ",))
    with refused("invalid", "your own"):
        services.start_practice(cast.player, Choices(character=cast.marrow.uuid))
    practice = start(cast, cast.staff, formulas=("DRA",), partner_formulas=("ROC",), partner_pool=7)
    setup = Bout(practice).setup
    assert [rarer(cast, each.grimoire) for each in (setup.white, setup.black)] == [{"DRA"}, {"ROC"}]
    assert (setup.white.pool, setup.black.pool) == (20, 7)
    with refused("not_found"):
        get_practice(Viewer(cast.staff.member, Role.PLAYER, by_key=True), practice.uuid)


@pytest.mark.any_database
def test_practice_touches_no_other_table_and_opens_to_nobody_else(cast):
    scripts = [Script(each) for each in (cast.rival, cast.referee, cast.staff, cast.organiser)]
    before, seen = stored_data(), Change.objects.latest("id").pk
    practice = start(cast, partner_grimoire="mirror")
    play(cast, practice, "SAL@b2", "SAL@b7", "done")
    services.resign(cast.player, practice, 3)
    changed = {label for label, rows in stored_data().items() if rows != before[label]}
    assert changed == {"practice.Practice", "matches.Match", "matches.Action", "campaigns.Change"}
    topics = Change.objects.filter(pk__gt=seen).values_list("topic", flat=True)
    assert set(topics) == {f"duels-{practice.uuid.hex}"}
    for script in scripts:
        for name in ("api-practice", "api-duel", "api-practice-record"):
            assert script.get(cast.url(name, practice)).status_code == 404
        for name in ("api-practices", "api-duels"):
            assert script.get(cast.url(name)).json()["results"] == []


@pytest.mark.any_database
def test_no_help_while_any_of_ones_characters_is_in_a_real_duel(cast):
    practice = start(cast)
    play(cast, practice, "STE@b2")
    turn = replies.claim_turn()
    duel = cast.duel(white=cast.character("Understudy", cast.player))
    duels.set_recess(cast.referee, duel, 0, True)
    replies.store_reply(turn, "done")
    replies.release_claims()
    assert replies.claim_turn() is None
    assert standing(practice) == ["STE@b2"]
    for attempt in (
        lambda: start(cast),
        lambda: services.play(cast.player, practice, 1, "done"),
        lambda: services.take_back(cast.player, practice, 1),
        lambda: services.start_again(cast.player, practice),
    ):
        with refused("in_real_duel"):
            attempt()
    client = browser_of(cast.player)
    for url in (cast.url("practice"), cast.url("practice-board", practice)):
        assert f'href="{cast.url("duel", duel)}"' in client.get(url).text
    duels.resign(cast.player, duel, 1)
    play(cast, practice, "done", "done")
    assert standing(practice) == ["STE@b2", "done", "done"]


def test_a_reply_to_a_position_that_has_gone_is_dropped(cast):
    practice = start(cast)
    play(cast, practice, "STE@b2")
    old = replies.claim_turn()
    with refused("not_your_turn"):
        services.play(cast.player, practice, 1, "done")
    services.take_back(cast.player, practice, 1)
    play(cast, practice, "IMP@b2")
    replies.store_reply(old, "GAR@a7")
    turn = replies.claim_turn()
    for _ in "ab":
        replies.store_reply(turn, "WIS@a7")
    assert standing(practice) == ["IMP@b2", "WIS@a7"]


@pytest.mark.parametrize("shift", [replies.CLAIM, -timedelta(hours=1)])
def test_a_claim_keeps_other_processes_off_until_it_lapses(cast, monkeypatch, shift):
    start(cast, colour="black")
    turn, later = replies.claim_turn(), timezone.now() + shift
    assert replies.claim_turn() is None
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert replies.claim_turn() == turn


def test_a_take_back_may_cross_a_reply_but_counts_once(cast):
    practice = start(cast)
    with refused("nothing_to_undo"):
        services.take_back(cast.player, practice, 0)
    play(cast, practice, "STE@b2", "STE@b7", "done", "IMP@c7", "done")
    services.take_back(cast.player, practice, 3)
    with refused("stale"):
        services.take_back(cast.player, practice, 3)
    assert standing(practice) == ["STE@b2", "STE@b7"]
    assert services.resign(cast.player, practice, number(practice)).summary.startswith("You lost")
    verdict = rules.judge(export(cast.player, practice))
    assert (verdict.status, verdict.refusal) == ("resignation", None)
    assert "SAL" not in json.dumps(export(cast.player, practice))
    assert not services.take_back(cast.player, practice, number(practice)).is_over
    assert table(cast.player, practice)["situation"] == "White summons, or is done."


def test_a_member_keeps_only_so_many_running(cast):
    first, *_ = (start(cast, level="adept") for _ in range(services.MOST_RUNNING))
    with refused("too_much_practice"):
        start(cast)
    again = services.start_again(cast.player, first)
    assert (again.level, again.name, standing(first)) == ("adept", "Ysolde", ["result"])
    with refused("too_much_practice"):
        services.take_back(cast.player, first, 1)
    start(cast, cast.rival)


def test_verify_replays_practice(cast):
    practice = start(cast)
    play(cast, practice, "STE@b2", "done")
    services.take_back(cast.player, practice, 2)
    assert verify().differences == []
    Practice.objects.update(status="checkmate")
    assert "practice duel of Ysolde" in "".join(verify().differences)


def test_a_character_who_casts_nothing_practises_with_the_usual_pool(cast):
    Character.objects.filter(pk=cast.ysolde.pk).update(caster=Character.Caster.NONE)
    state = table(cast.player, start(cast))
    assert (state["white"]["pool"], state["black"]["pool"]) == (20, 20)
