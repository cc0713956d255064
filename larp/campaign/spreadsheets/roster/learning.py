"""Comparing a roster's lists of formulas, skills, rituals and spells with what is known."""

from typing import Any

from larp.base.words import counted
from larp.campaign.learning.models import model_of
from larp.campaign.ledger.models import MANA
from larp.campaign.skills.shapes import MOST_RANKS
from larp.campaign.spreadsheets.roster.changes import Change
from larp.campaign.spreadsheets.roster.lists import read_rank, split_list, unquoted
from larp.campaign.spreadsheets.roster.questions import Interview, Vocabulary
from larp.campaign.spreadsheets.roster.targets import LEARNED
from larp.campaign.spreadsheets.standing import HIDDEN, Ranks, Standing

# A roster creates no formula, so these marks can safely part them too.
_BETWEEN_FORMULAS = ",|/、\uff0c"


class LearningComparer:
    """Compares the column for one kind of thing."""

    def __init__(self, standing: Standing, interview: Interview, column: str) -> None:
        self._standing, self._column, self._kind = standing, column, LEARNED[column]
        things = standing.catalogues[self._kind]
        # A formula needs a movement and a price, which a roster does not give.
        make = None if self._kind == "formula" else self._draft
        names = {each.name: each for each in things}
        self.vocabulary = Vocabulary(interview, column, self._kind, names, make)
        for formula in things if self._kind == "formula" else ():
            self.vocabulary.add_alias(formula.code, formula)

    def compare(self, change: Change) -> None:
        if (cell := change.cells.get(self._column, HIDDEN)) == HIDDEN:
            return
        character, faults = change.character, len(change.errors)
        is_rival = character is not None and character.pk in self._standing.rivals
        closed = ValueError(
            f"you are dueling {change.name}, so their grimoire is closed to you. "
            f"Finish the duel, or write {HIDDEN} here to leave it as it is."
        )
        if is_rival and self._kind == "formula":
            # Whatever the cell says, or its answer would tell what the rival knows.
            raise closed
        new = self._read(change, cell)
        old = self._standing.learned(character, self._kind) if character else {}
        if new == old or len(change.errors) > faults:
            return
        if is_rival:
            raise closed
        self._plan(change, old, new)

    def _read(self, change: Change, cell: str) -> Ranks:
        find, ranks = self.vocabulary.find, dict[str, tuple[Any, int]]()
        for entry in split_list(cell, find, _BETWEEN_FORMULAS * (self._kind == "formula")):
            with change.reading(self._column):
                name, rank = entry if find(entry) else unquoted(entry), 1
                if self._kind == "skill":
                    name, rank = read_rank(entry, find)
                thing = self.vocabulary.read(name)
                if thing is None or thing.is_known_to_all:
                    continue
                if thing.IS_BOUGHT:
                    _make_room(thing, rank)
                ranks[thing.reference] = thing, max(rank, ranks.get(thing.reference, (0, 0))[1])
        return ranks

    def _plan(self, change: Change, old: Ranks, new: Ranks) -> None:
        lost, lowered = [], []
        for key, (thing, rank) in old.items():
            now = new[key][1] if key in new else None
            if now is None:
                change.withdrawn.append(thing)
            if thing.IS_BOUGHT and rank > (now or 0):
                lowered.append((thing, now or 0))
            if now is None or now < rank:
                lost.append(thing.at_rank(rank) if thing.IS_BOUGHT and rank else str(thing))
        for key, (thing, rank) in new.items():
            held = old[key][1] if key in old else None
            # A refund also takes the ranks that depend on it, which the file may still list.
            if thing.IS_BOUGHT and rank and (lowered or rank > (held or 0)):
                change.raised.append((thing, rank))
            elif held is None or (lowered and not rank):
                change.granted.append(thing)
        change.lowered += lowered
        loss = f"loses {', '.join(lost)}" if lost else ""
        if lowered:
            loss += ", and is refunded what they paid unless the file gives that pool's total"
        write = self._standing.write_learned
        change.note(self._column, write(old), write(new), loss)

    def _draft(self, name: str) -> Any:
        """Secret, so that nobody else can buy or cast it before staff have given it a price."""
        campaign = self._standing.viewer.campaign
        thing = model_of(self._kind)(campaign=campaign, name=name, is_secret=True)
        if self._kind == "skill":
            thing.ranks = [{"cost": 0}]
        elif self._kind == "ritual":
            thing.bones_needed = thing.fatigue_cost = 0
        else:
            thing.cost, thing.pool = 0, campaign.pools.get(key=MANA)
        return thing


def _make_room(skill: Any, rank: int) -> None:
    """A new skill gets as many ranks as anyone holds."""
    if skill.pk is None and rank <= MOST_RANKS:
        skill.ranks += [{"cost": 0}] * (rank - len(skill.ranks))
    if rank > len(skill.ranks):
        has = f"{skill} has {counted(len(skill.ranks), 'rank')}, and not {rank}. Revise it first."
        raise ValueError(has if skill.pk else f"a skill has at most {MOST_RANKS} ranks.")
