from datetime import UTC, datetime

import pytest
from django.db.models import QuerySet

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from larp.campaign.backups import ledger_check
from larp.campaign.backups.verification import verify
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import Entry, Exemption, Stock
from larp.campaign.ledger.services import adjust, append, reverse, spend
from larp.campaign.matches.models import Action


def tamper(model, changes, **which):
    assert QuerySet(model).filter(**which).update(**changes) == 1


@pytest.fixture
def weekend(cast, time_machine):
    """Two days with a curse, a late sync, an undo, a wand, and a duel with every kind of action."""
    time_machine.move_to(datetime(2031, 5, 2, 20, tzinfo=UTC))
    event = events.open_event(cast.staff, cast.event())
    cast.first_day = day = current_day(cast.campaign)
    Exemption.objects.create(character=cast.marrow, first_day=day, reason="Hexed")
    spend(cast.rival, cast.marrow, "fatigue", 27)
    mistake = spend(cast.player, cast.ysolde, "fatigue", 15)
    wand = Stock.objects.create(holder=cast.ysolde, kind=Stock.ITEM, name="Wand", capacity=3)
    append(cast.staff, cast.ysolde, wand, day, Entry.Kind.ADJUSTMENT, 3, "Charged")
    append(cast.staff, cast.ysolde, wand, day, Entry.Kind.SPEND, -2, "Zap")
    cast.second_day = events.start_new_day(cast.staff, event, 1)
    adjust(cast.staff, cast.marrow, "bones", 2, "Award")
    spend(cast.rival, cast.marrow, "fatigue", 3, "Cursed")
    reverse(cast.staff, mistake, "Undone")
    spend(cast.player, cast.ysolde, "fatigue", 18, "Today")
    spend(cast.player, cast.ysolde, "mana", 8, "Late", made_on=day)

    duel = cast.duel("done", "DRA@d7")
    duels.take_back(cast.referee, duel, 2)
    position = {"pieces": {"a1": "white wizard", "a8": "black wizard", "c2": "white pawn"}}
    duels.set_position(cast.referee, duel, 3, position)
    cast.play(duel, "c2c3")
    duels.end_duel(cast.referee, duel, LoadedDuel(duel).log.number, "resignation", "white")
    return cast


def test_a_sound_weekend_has_no_differences(weekend):
    verdict = verify()
    assert (verdict.differences, verdict.replayed["duels"]) == ([], 1)
    assert verdict.entries == Entry.objects.count()


@pytest.mark.parametrize(
    ("model", "which", "changes", "saying"),
    [
        (Entry, {"reason": "Today"}, {"amount": 21}, "Fatigue is out of bounds, at 21 of 20"),
        (Entry, {"reason": "Late"}, {"amount": -9}, "day 1): Mana is out of bounds, at -1 of 8"),
        (Entry, {"reason": "Cursed"}, {"amount": 4}, "out of bounds, at 31 of 30"),
        (Entry, {"reason": "Award"}, {"amount": -29}, "takes Bones to -1"),
        (Entry, {"reason": "Zap"}, {"amount": -4}, "leaves -1 charges"),
        (Entry, {"reason": "Charged"}, {"amount": 6}, "Wand has 4 charges, but holds 3"),
        (Entry, {"reason": "Undone"}, {"amount": -14}, "is not the opposite"),
        (Entry, {"reason": "Undone"}, {"reverses": None}, "reversal of nothing"),
        (Action, {"number": 1}, {"data": {"action": "a1h8"}}, "action 1 is refused"),
        (Action, {"number": 5}, {"data": {"action": "a1a2"}}, "5 replays to another position"),
        (Action, {"number": 3}, {"data": {"number": 1}}, "takes back another action"),
        (Action, {"number": 5}, {"number": 9}, "action 5 is missing"),
        (Action, {"number": 2}, {"effects": []}, "cannot be read"),
        (Duel, {}, {"winner": "black"}, "listed as resignation for black"),
    ],
)
def test_each_corruption_is_found(weekend, model, which, changes, saying):
    tamper(model, changes, **which)
    assert saying in "\n".join(verify().differences)


def test_a_reversal_on_another_day_is_found(weekend):
    tamper(Entry, {"game_day": weekend.second_day}, reason="Undone")
    assert "is not on the game day" in "\n".join(verify().differences)


def test_a_curse_that_ends_before_it_starts_is_found(weekend):
    tamper(Exemption, {"first_day": weekend.second_day, "last_day": weekend.first_day})
    assert "covers no run of game days" in "\n".join(verify().differences)


def test_a_sheet_that_disagrees_with_its_entries_is_found(weekend, monkeypatch):
    def off_by_one(characters, day, real=ledger_check.balances_of_all):
        shown = real(characters, day)
        if sheet := shown.get(weekend.ysolde.pk):
            sheet["bones"] = sheet["bones"]._replace(total=21)
        return shown

    monkeypatch.setattr(ledger_check, "balances_of_all", off_by_one)
    assert "shows Bones as 21, but the entries give 20" in verify().differences[0]
