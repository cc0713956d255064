import random
import time
from collections.abc import Collection

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.engine.levels import SKILLS, Skill
from dueling.engine.masking import as_known
from dueling.engine.mates import mate_in_one, mate_in_two
from dueling.engine.muster import choose_summon
from dueling.engine.search import Search


def choose_action(
    duel: rules.Duel, level: str, *, seed: int = 0, known: Collection[str] = ()
) -> rules.Action:
    """A legal action for the side to act. Raises `ValueError` if the duel is over.

    Of the other grimoire it sees only what is on the board, has been cast, or is `known`.
    """
    if duel.is_over:
        raise ValueError("the duel is over")
    return act(duel, SKILLS[level], random.Random(seed), known)


def act(
    duel: rules.Duel, skill: Skill, luck: random.Random, known: Collection[str]
) -> rules.Action:
    deadline = skill.seconds and time.monotonic() + skill.seconds
    setup = as_known(duel, known)
    if duel.position.muster:
        return choose_summon(setup, duel.position, skill, luck)
    cursor = Cursor(setup, duel.position, duel.earlier)
    if skill.is_thorough:
        cursors = [cursor]
        # A mate that no summon could stop comes before one that an unseen summon might.
        if cursor.state.can_summon_again(not duel.to_act):
            cursors.append(
                Cursor(as_known(duel, known, is_wary=False), duel.position, duel.earlier)
            )
        for each in cursors:
            if mate := mate_in_one(each) or mate_in_two(each):
                return mate
        # However long the proof took, there must be time for a sound move.
        deadline = deadline and max(deadline, time.monotonic() + 0.3)
    return Search(cursor, skill, deadline).best(luck)[0]
