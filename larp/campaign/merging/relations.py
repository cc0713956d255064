"""The rows that refer to a character or a member, found through Django's relations.

They are read and written through `_base_manager`, which lets append-only rows be moved or deleted.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, ManyToOneRel, Model, QuerySet

from larp.campaign.fields.models import Holder
from larp.campaign.games import games
from larp.campaign.merging.rules import RULES, OnMerge, Rule

UNDECIDED = Rule("other records", OnMerge.REFUSE)


@dataclass(frozen=True)
class Relation:
    model: type[Model]
    column: str
    rule: Rule

    def rows(self, record: Holder) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.column: record}).order_by()

    def history(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        history = self.rule.history
        return rows.none() if history is None else rows.filter(history).values("pk").distinct()

    def clashes(self, stays: Holder, goes: Holder) -> dict[int, int]:
        """By the pk of each row of `goes` that has a like row at `stays`, that one's pk."""
        if not self.rule.one_per:
            return {}
        ours, theirs = (
            {row[1:]: row[0] for row in self.rows(each).values_list("pk", *self.rule.one_per)}
            for each in (stays, goes)
        )
        return {pk: ours[key] for key, pk in theirs.items() if key in ours and None not in key}

    def move(self, stays: Holder, goes: Holder) -> None:
        for theirs, ours in self.clashes(stays, goes).items():
            row = self.rows(goes).get(pk=theirs)
            if column := self.rule.adds:
                self.rows(stays).filter(pk=ours).update(
                    **{column: F(column) + getattr(row, column)}
                )
            row.delete()
        if self.rule.on_merge is OnMerge.DROP:
            self.rows(goes).delete()
        else:
            self.rows(goes).update(**{self.column: stays})


def relations_to(model: type[Holder]) -> Iterator[Relation]:
    """Every one, even those that are hidden, and the tables behind a many-to-many."""
    rules = dict(RULES)
    for game in games():
        rules |= game.merge_rules
    for each in model._meta.get_fields(include_hidden=True):
        if isinstance(each, ManyToOneRel):
            source, column = each.field.model, each.field.name
            yield Relation(source, column, rules.get(f"{source._meta.label}.{column}", UNDECIDED))


def count_by_noun(found: Iterable[tuple[Relation, QuerySet[Any]]]) -> list[str]:
    """Such as "check-ins (2)", for each kind of row that there is."""
    counts: Counter[str] = Counter()
    for relation, rows in found:
        counts[relation.rule.noun] += rows.count()
    return [f"{noun} ({count})" for noun, count in counts.items() if noun and count]
