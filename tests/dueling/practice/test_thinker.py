from dueling.practice import partner_threads, replies, services
from dueling.practice.action_log import Bout
from dueling.practice.choices import Choices
from dueling.practice.engine_process import NoAnswerError, Thinker


def test_a_killed_process_is_replaced_and_a_live_one_ends_with_its_pipe(cast):
    practice = services.start_practice(cast.player, Choices(colour="black"))
    thinker = Thinker()
    assert partner_threads.take_turn(thinker)
    services.play(cast.player, practice, 1, "done")
    thinker.process.kill()
    thinker.process.wait()
    assert partner_threads.take_turn(thinker)
    assert Bout(practice).log.number == 3
    # All that the death of a server does to it.
    thinker.process.stdin.close()
    assert thinker.process.wait(30) == 0
    thinker.close()


def test_a_position_that_the_engine_fails_on_is_logged_and_waits_behind_others(cast, caplog):
    class Failing(Thinker):
        def ask(self, question):
            raise NoAnswerError

    services.start_practice(cast.player, Choices(colour="black"))
    other = services.start_practice(cast.rival, Choices(colour="black"))
    assert not partner_threads.take_turn(Failing())
    assert "could not answer" in caplog.text
    assert replies.claim_turn().practice_id == other.pk
    assert replies.claim_turn() is None
