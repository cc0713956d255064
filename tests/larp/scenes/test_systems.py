"""Each real system, played at random through the API, with the server's dice."""

from random import Random

import pytest

from larp.backups.verification import verify
from larp.scenes import services
from larp.scenes.view import view_scene
from larp.tabletop.systems import SYSTEMS
from larp.traits import playing
from larp.traits.rulesets import set_rules
from tests.cast import Script
from tests.larp.tabletop.walking import random_values

MOVES = 12


@pytest.mark.parametrize("key", list(SYSTEMS))
def test_a_system_plays_replays_and_undoes_to_its_start(cast, key, monkeypatch):
    random, referee, script = Random(1), cast.referee, Script(cast.referee)
    monkeypatch.setattr(playing, "SystemRandom", lambda: random)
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
