"""Random play: whatever is offered, with whatever values its fields allow."""

import json
from collections import Counter
from dataclasses import replace

from larp.base.tabletop.dice import Dice
from larp.base.tabletop.fields import Choice, Choices, Flag, Number, Rows, Spread, Text, clean
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Play, make, offers
from larp.base.tabletop.stored_values import salvage
from tests.scenes.rules.driving import Scene, person

# So many refusals in a row are a dead end.
PATIENCE = 60


def random_values(fields, random, boldness=0.5):
    """Each field keeps its default, if it has one, or with that chance gets any legal value."""
    return {
        field.name: _random_value(field, random)
        for field in fields
        if random.random() < boldness or not _has_default(field)
    }


def _has_default(field):
    try:
        field.clean(None)
    except Illegal:
        return False
    return True


def _random_value(field, random):
    match field:
        case Number():
            first = field.least + -field.least % field.step
            return random.randrange(first, field.most + 1, field.step)
        case Text():
            return random.choice(["Ash", "a <b>bold</b> {move}", "Þórr's 100%"])[: field.longest]
        case Flag():
            return random.random() < 0.5
        case Choice():
            assert field.options, f"{field.label} is asked for with nothing to choose"
            return random.choice(field.options).value
        case Choices():
            assert field.least <= len(field.options), f"{field.label} has too few options"
            count = random.randint(field.least, min(field.most, len(field.options)))
            return [option.value for option in random.sample(list(field.options), count)]
        case Spread():
            return _random_spread(field, random)
        case Rows():
            count = random.randint(0, min(field.most, 3))
            return [random_values(field.fields, random) for _ in range(count)]
    raise AssertionError(f"{field!r} is no kind of field that a page can draw")


def _random_spread(field, random):
    counts = Counter()
    left = field.points if field.must_use_all else random.randint(0, field.points)
    while fits := [o for o in field.options if o.cost <= left and counts[o.value] < o.most]:
        option = random.choice(fits)
        counts[option.value] += 1
        left -= option.cost
    return dict(counts)


def walk(scene, random, steps, *, odds=0.0, aside=0.25):
    """Play a Scene until it is over, or for `steps`. Returns how often each kind was made.

    `odds` is the share of moves whose chances are checked, which may be slow, and `aside` the
    share taken from all that is offered and not only from what play is waiting for.
    """
    made = Counter()
    everyone = {TABLE}
    for _ in range(steps):
        if scene.system.is_over(scene.state):
            break
        table = scene.table
        present = [card.who for card in table.cards]
        everyone.update(present)
        assert table.prompt
        assert set(table.waiting_for) <= set(present)
        found = [o for who in sorted(everyone) for o in offers(scene.moves, scene.state, who)]
        assert found, f"Nothing is offered at: {table.prompt}"
        for who in table.waiting_for:
            assert any(o.who == who for o in found), f"{who} cannot answer: {table.prompt}"
        awaited = [offer for offer in found if not offer.move.group]
        made[_step(scene, awaited, found, random, odds, aside)] += 1
    for who in everyone - {TABLE}:
        _show(scene.system, person(scene.system, who, settings=scene.settings), scene.lasting(who))
    return made


def walk_care(sheet, random, steps, *, odds=0.0):
    """The same for a Sheet, until nothing is offered."""
    made = Counter()
    for _ in range(steps):
        found = offers(sheet.moves, sheet.state, sheet.state.who)
        if not found:
            break
        made[_step(sheet, found, found, random, odds, 0)] += 1
        _show(sheet.system, sheet.state, sheet.condition)
    return made


def _step(driver, awaited, found, random, odds, aside):
    refusals = []
    for _ in range(PATIENCE):
        offer = random.choice(found if not awaited or random.random() < aside else awaited)
        assert len(offer.move.kind) <= 20
        assert len({field.name for field in offer.fields}) == len(offer.fields)
        given = random_values(offer.fields, random, random.choice([0.1, 0.5]))
        try:
            if random.random() < odds:
                _check_chances(driver, offer, given)
            _make_twice(driver, offer, given, random)
        except Illegal as illegal:
            refusals.append(f"{offer.move.kind}: {illegal.message}")
        else:
            return offer.move.kind
    raise AssertionError(f"A dead end. Everything is refused: {sorted(set(refusals))}")


def _check_chances(driver, offer, given):
    for chance in offer.move.chances(driver.state, offer.who, clean(offer.fields, given)):
        assert 0 <= chance.odds <= 1, chance


def _make_twice(driver, offer, given, random):
    """Once with rolled dice, and again from the stored state, values and faces."""
    state, rolled = driver.copy(), Play(Dice((), random), driver.now)
    assert state == driver.state, "The state changes when it is stored"
    values = json.loads(json.dumps(make(offer, state, given, rolled)))
    assert offer.move.may_roll or not rolled.dice.faces, f"{offer.move.kind} rolls unannounced"
    lines = driver.do(offer.who, offer.move.kind, rolled.dice.faces, **values)
    assert (driver.state, lines) == (state, rolled.lines), f"{offer.move.kind} does not replay"


def _show(system, someone, condition):
    someone = replace(someone, condition=condition)
    assert all(fact.label for fact in system.describe(someone))
    assert all(harm.name for harm in system.harms(someone))


def stock_scene(system, random, count=3, settings=None):
    """An ordinary person, "hero", and `count` of the system's stock NPCs."""
    scene = Scene(system, settings).join("hero")
    for number in range(count):
        stock = system.stock_npcs[random.choice(list(system.stock_npcs))]
        traits = salvage(system.trait_fields(scene.settings), stock)
        scene.join(f"npc{number}", traits, is_npc=True)
    return scene
