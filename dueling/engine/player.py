import random
import time
from collections.abc import Collection
from dataclasses import replace

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.engine.impulse import on_impulse
from dueling.engine.known_setup import as_known
from dueling.engine.levels import SKILLS, Skill
from dueling.engine.mates import mate_in_one, mate_in_two
from dueling.engine.muster import choose_summon
from dueling.engine.search import Search


def choose_action(
    duel: rules.Duel, level: str, *, seed: int = 0, known: Collection[str] = (), patience: float = 1
) -> rules.Action:
    """A legal action for the side to act. Raises `ValueError` if the duel is over.

    Of the other grimoire it sees only what is on the board, has been cast, or is `known`.
    `patience` multiplies the level's time limit, the one thing that makes a choice vary by run.
    """
    if duel.is_over:
        raise ValueError("the duel is over")
    skill = SKILLS[level]
    skill = replace(skill, seconds=skill.seconds and skill.seconds * patience)
    return act(duel, skill, random.Random(seed), known)


def act(duel: rules.Duel, skill: Skill, rng: random.Random, known: Collection[str]) -> rules.Action:
    deadline = skill.seconds and time.monotonic() + skill.seconds
    setup = as_known(duel, known)
    if duel.position.muster:
        return choose_summon(setup, duel.position, skill, rng)
    cursor = Cursor(setup, duel.position, duel.earlier)
    if skill.haste and rng.random() < skill.haste:
        return on_impulse(cursor.state, rng)
    if skill.is_thorough:
        trusting = Cursor(as_known(duel, known, is_wary=False), duel.position, duel.earlier)
        if mate := mate_in_one(trusting) or mate_in_two(trusting):
            # A mate that nothing could stop comes before one that an unseen formula might.
            return mate_in_one(cursor) or mate_in_two(cursor) or mate
        # However long the proof took, there must be time for a sound move.
        deadline = deadline and max(deadline, time.monotonic() + 0.3)
    return Search(cursor, skill, deadline).best(rng)[0]
