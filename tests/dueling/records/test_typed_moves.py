"""Short notation in stored duels. The reader's own tests are with the rules'."""

from dueling.duels import services
from dueling.duels.table import ask
from dueling.practice import services as practices
from dueling.practice.action_log import Bout
from dueling.practice.choices import Choices
from dueling.records.imports import import_duel
from tests.dueling.records.test_sheets import actions
from tests.dueling.rules.test_record_text import TEXT
from tests.helpers import refused


def test_a_duelist_and_a_referee_may_call_a_summon_by_its_stand_in(cast):
    duel = cast.duel("imp@a2", "done", "done")
    answer = ask(cast.referee, duel, 3, "Bb3")
    assert answer["text"] == "White's Imp on a2 moves to b3."
    assert ask(cast.referee, duel, 3, "Nb3")["refusal"]["code"] == "no_piece"
    services.play(cast.player, duel, 3, "Bb3")
    services.play(cast.referee, duel, 4, "e8 d7")
    assert actions(duel)[3:] == ["a2b3", "e8d7"]


def test_typing_out_of_turn_learns_nothing_of_the_other_grimoire(cast):
    duel = cast.duel("done")
    for text in ("Q@d7", "dragon@d7", "unicorn@d7", "Dragon d5", "ZZZd5", "a1=Q", "a1DRA", "a1ZZZ"):
        with refused("not_your_turn", "^It is Black's turn.$"):
            services.play(cast.player, duel, 1, text)


def test_a_piece_that_is_not_on_the_board_is_refused_like_one_that_does_not_exist(cast):
    duel = cast.duel("done", "done", "Ke2")
    for word in ("DRA", "ZZZ"):
        with refused("no_piece", f'^Black has no "{word}" on the board.$'):
            services.play(cast.rival, duel, 3, f"{word}d5")


def test_practice_reads_it(cast):
    choices = Choices(character=cast.ysolde.uuid, tradition="running")
    practice = practices.start_practice(cast.player, choices)
    practices.play(cast.player, practice, 0, "e4")
    assert Bout(practice).log.standing[1].data == {"action": "e2e4"}


def test_an_import_reads_it(cast):
    file = TEXT.replace("b1c3 e7e5", "e4 e5 3. Nc3 Blink Cat b8").encode()
    duel = import_duel(cast.referee, cast.ysolde, cast.marrow, file)
    assert actions(duel)[2:] == ["e2e4", "e7e5", "b1c3", "a8b8"]
