from contextlib import nullcontext
from functools import partial
from types import SimpleNamespace

import pytest

from dueling import rules
from dueling.practice import replies, services
from dueling.practice.action_log import Bout
from dueling.practice.choices import Choices
from dueling.thinking import at_once
from dueling.thinking.process import Thinker
from dueling.thinking.threads import do_job
from larp.base.processes import ChildLost


def test_a_killed_process_is_replaced_and_a_live_one_ends_with_its_pipe(cast):
    practice = services.start_practice(cast.player, Choices(colour="black"))
    thinker = Thinker()
    assert do_job(thinker)
    services.play(cast.player, practice, 1, "done")
    thinker.child.process.kill()
    thinker.child.process.wait()
    assert do_job(thinker)
    assert Bout(practice).log.number == 3
    # All that the death of a server does to it.
    thinker.child.process.stdin.close()
    assert thinker.child.process.wait(30) == 0
    thinker.close()


def test_a_position_that_the_engine_fails_on_is_logged_and_waits_behind_others(cast, caplog):
    class Failing(Thinker):
        def ask(self, question):
            raise ChildLost

    services.start_practice(cast.player, Choices(colour="black"))
    other = services.start_practice(cast.rival, Choices(colour="black"))
    assert not do_job(Failing())
    assert "could not answer" in caplog.text
    assert replies.claim_turn().practice_id == other.pk
    assert replies.claim_turn() is None


def test_a_question_is_answered_at_once_even_after_one_that_kills_the_engine():
    with pytest.raises(at_once.EngineBusy):
        at_once.ask(SimpleNamespace(answer=partial(int, "not a number")))
    question = SimpleNamespace(answer=partial(rules.Movement.parse, "mRcpR"))
    assert at_once.ask(question).describe() == question.answer().describe()


def test_a_question_is_refused_while_too_many_wait(monkeypatch):
    depth = []

    def ask_again(question):
        depth.append(question)
        return at_once.ask(question)

    monkeypatch.setattr(at_once, "_turn", nullcontext())
    monkeypatch.setattr(Thinker, "ask", staticmethod(ask_again))
    with pytest.raises(at_once.EngineBusy):
        at_once.ask(None)
    assert len(depth) == at_once.MOST_WAITING
