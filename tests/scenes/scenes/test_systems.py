"""Each real system, played at random through the API, with the server's dice."""

from random import Random

import pytest

from larp.base.tabletop import refusals
from larp.campaign.backups.verification import verify
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.scenes import services
from larp.scenes.scenes.view import view_scene
from larp.scenes.traits.rulesets import set_rules
from larp.scenes.traits.summaries import get_trait_summary
from tests.cast import Script
from tests.scenes.rules.walking import random_values

MOVES = 12


@pytest.mark.parametrize("key", list(SYSTEMS))
def test_a_system_plays_replays_and_undoes_to_its_start(cast, key, monkeypatch):
    random, referee, script = Random(1), cast.referee, Script(cast.referee)
    monkeypatch.setattr(refusals, "SystemRandom", lambda: random)
    set_rules(cast.organiser, key, is_on=True)
    scene = services.open_scene(referee, "At random", key)
    services.add_characters(referee, scene, [cast.ysolde, cast.marrow])
    services.add_extras(referee, scene, stock=next(iter(SYSTEMS[key].stock_npcs)))
    start = view = view_scene(referee, scene)
    cards = [seat.card for seat in start.seats]

    for _ in range(10 * MOVES):
        if view.number == start.number + MOVES or not view.scene.is_open:
            break
        offers = [*view.table_offers, *(each for seat in view.seats for each in seat.offers)]
        offer = random.choice([each for each in offers if not each.move.group] or offers)
        move = {"who": offer.who, "kind": offer.move.kind, "after": view.number}
        move["values"] = random_values(offer.fields, random)
        assert script.post(cast.url("api-scene-actions", scene), move).status_code < 500
        view = view_scene(referee, scene)
    assert view.number > start.number
    assert verify().differences == []

    for number in range(view.number, 2 * view.number - start.number):
        services.undo(referee, scene, number)
    view = view_scene(referee, scene)
    assert ([seat.card for seat in view.seats], view.story()) == (cards, start.story())
    assert verify().differences == []


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_sheet_names_the_scene_that_ended_an_imbalance_unless_it_is_hidden(cast, is_hidden):
    set_rules(cast.organiser, "ripples", is_on=True)
    scene = services.open_scene(cast.referee, "The traitor", "ripples", is_hidden=is_hidden)
    scene = services.add_characters(cast.referee, scene, [cast.ysolde, cast.marrow])
    scene = services.act(cast.referee, scene, scene.number, "p1", "give_imbalance")
    services.act(cast.referee, scene, scene.number, "p2", "treat", faces=[9] * 7)
    day = cast.referee.campaign.story_date
    where = f"an unseen scene on {day.day} {day:%B %Y}" if is_hidden else "The traitor"
    ending = get_trait_summary(cast.player, cast.ysolde, "ripples").facts[-1]
    assert ending.text.startswith(f"Field medicine in {where}.")


def test_a_stock_npc_is_fitted_to_a_narrowed_house_range(cast):
    set_rules(cast.organiser, "ripples", is_on=True, settings={"fewest_dice": 6})
    scene = services.open_scene(cast.referee, "The square", "ripples")
    services.add_extras(cast.referee, scene, stock="Bystander")
    assert view_scene(cast.referee, scene).seats[0].card.private[0].text == "6d10"


@pytest.mark.parametrize("order", [1, -1])
def test_one_who_died_in_two_systems_lives_once_both_deaths_are_undone(cast, brawl, order):
    referee = cast.referee
    set_rules(cast.organiser, "ripples", is_on=True)
    scene = services.open_scene(referee, "The cliff", "ripples")
    scene = services.add_characters(referee, scene, [cast.ysolde])
    scene = services.act(referee, scene, scene.number, "p1", "give_imbalance", {"aggravation": 40})
    deaths = [
        brawl.act("p1", "slay"),
        services.act(referee, scene, scene.number, "p1", "confirm_death"),
    ]
    for each, status in zip(deaths[::order], ["dead", "active"], strict=True):
        services.undo(referee, each, each.number)
        cast.ysolde.refresh_from_db()
        assert cast.ysolde.status == status
