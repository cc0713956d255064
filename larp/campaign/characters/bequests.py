"""What a character who dies or retires can leave to their replacement.

Amounts, items and BGAs move. The rest is copied, so the old sheet still says who they were.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypedDict

from larp.base.bulk import one_row
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import is_rival
from larp.campaign.characters.services import update_character
from larp.campaign.downtime.effects.queries import waiting_effects
from larp.campaign.downtime.models import Bga, Effect, Slot
from larp.campaign.events.days import current_day
from larp.campaign.fields import kinds
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers, listed_fields
from larp.campaign.fields.values import fill_in
from larp.campaign.learning.models import KINDS, Grant
from larp.campaign.learning.services import grant, withdraw
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.models import Stock
from larp.campaign.ledger.services import adjust
from larp.campaign.ledger.stocks import counted_name, hand_over, held_by
from larp.campaign.ledger.uses import uses_left
from larp.campaign.skills.models import Purchase
from larp.campaign.skills.queries import rank_held
from larp.campaign.skills.services import give_ranks, lower_all


@dataclass(frozen=True)
class Bequest:
    """One thing that may carry over."""

    kind: str
    # What names it among those of its kind.
    reference: object
    label: str
    subject: Any

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.reference}"


class Receipt(TypedDict):
    """What undoing one bequest needs. Each kind says what its `note` holds."""

    kind: str
    note: Any


@dataclass(frozen=True)
class _Kind:
    viewer: Viewer
    giver: Character

    name: ClassVar[str]
    heading: ClassVar[str]

    def offers(self) -> Iterator[Bequest]:
        raise NotImplementedError

    def give(self, heir: Character, subject: Any) -> Any:
        """Pass one on. Returns a note for `take_back`, or None if nothing changed."""
        raise NotImplementedError

    def take_back(self, heir: Character, note: Any) -> None:
        """Undo `give`, as far as the heir still has what it gave."""
        raise NotImplementedError

    @property
    def source(self) -> str:
        return f"Carried over from {self.giver}"


class _Learned(_Kind):
    name, heading = "learned", "Things learned"

    def offers(self) -> Iterator[Bequest]:
        for each in _grants(self.viewer, self.giver):
            thing = each.subject
            if thing and not (thing.is_known_to_all or (thing.IS_BOUGHT and each.rank)):
                yield Bequest(self.name, thing.reference, str(thing), thing)

    def give(self, heir: Character, subject: Any) -> Any:
        theirs = heir.grants.filter(**{subject.kind: subject})
        if theirs.exists():
            return None
        grant(self.viewer, heir, [subject], self.source)
        return theirs.get().pk

    def take_back(self, heir: Character, note: Any) -> None:
        for each in heir.grants.filter(pk=note):
            thing = each.subject
            if thing and not (thing.is_known_to_all or (thing.IS_BOUGHT and each.rank)):
                withdraw(self.viewer, heir, thing)


class _Skills(_Kind):
    name, heading = "skill", "Skills"

    def offers(self) -> Iterator[Bequest]:
        for each in _grants(self.viewer, self.giver):
            if (skill := each.skill) and (rank := min(each.rank, len(skill.ranks))):
                yield Bequest(self.name, skill.uuid, skill.at_rank(rank), (skill, rank))

    def give(self, heir: Character, subject: Any) -> Any:
        skill, rank = subject
        if (before := rank_held(heir, skill)) >= rank:
            return None
        give_ranks(self.viewer, heir, skill, rank, self.source)
        return {"skill": skill.pk, "rank": before}

    def take_back(self, heir: Character, note: Any) -> None:
        for each in heir.grants.filter(skill=note["skill"]):
            with one_row():
                lower_all(self.viewer, {0: (heir, {each.skill: note["rank"]})})


class _Pools(_Kind):
    name, heading = "pool", "Pools"

    def offers(self) -> Iterator[Bequest]:
        # What a skill added to a pool goes with the skill, or it would be given twice.
        held = self.giver.purchases.filter(state=Purchase.State.HELD, rise__isnull=False)
        from_skills: Counter[int] = Counter()
        for pool_pk, amount in held.values_list("rise__pool", "rise__amount"):
            from_skills[pool_pk] += amount
        for balance in balances_of(self.giver, current_day(self.viewer.campaign)).values():
            pool = balance.pool
            amount = balance.total - from_skills[pool.pk]
            if pool.is_lasting and not pool.belongs_to_player and amount > 0:
                yield Bequest(self.name, pool.key, f"{amount} {pool}", (pool.key, amount))

    def give(self, heir: Character, subject: Any) -> Any:
        key, amount = subject
        adjust(self.viewer, self.giver, key, -amount, f"Carried over to {heir}")
        adjust(self.viewer, heir, key, amount, self.source)
        return {"pool": key, "amount": amount}

    def take_back(self, heir: Character, note: Any) -> None:
        balance = balances_of(heir, current_day(self.viewer.campaign)).get(note["pool"])
        if balance and (amount := min(note["amount"], balance.total)):
            adjust(self.viewer, heir, note["pool"], -amount, f"Given back to {self.giver}")
            adjust(self.viewer, self.giver, note["pool"], amount, f"Given back by {heir}")


class _Items(_Kind):
    name, heading = "item", "Items"

    def offers(self) -> Iterator[Bequest]:
        for item in held_by(self.giver, current_day(self.viewer.campaign), with_secrets=True):
            if item.kind == Stock.ITEM:
                yield Bequest(self.name, item.uuid, counted_name(item, vars(item)["left"]), item)

    def give(self, heir: Character, subject: Any) -> Any:
        hand_over(self.viewer, subject, heir)
        received = heir.entries.latest("id")
        return {"item": received.stock_id, "quantity": received.amount or 1}

    def take_back(self, heir: Character, note: Any) -> None:
        for item in heir.stocks.filter(pk=note["item"], is_gone=False):
            held = uses_left(item, current_day(self.viewer.campaign)) if item.is_stack else 1
            if quantity := min(note["quantity"], held):
                hand_over(self.viewer, item, self.giver, quantity)


class _Fields(_Kind):
    name, heading = "field", "Fields"

    def offers(self) -> Iterator[Bequest]:
        fields = self._fields()
        answers = Answers(fields, [self.giver])
        for field in fields:
            if value := _still_offered(field, answers.value(field, self.giver)):
                yield Bequest(self.name, field.uuid, str(field), (field, value))

    def give(self, heir: Character, subject: Any) -> Any:
        field, value = subject
        if Answers([field], [heir]).value(field, heir):
            return None
        with one_row():
            fill_in(self.viewer, {0: (field, heir, value if field.has_choices else value[0])})
        # Not its value, which may be private and must go when that is erased.
        return field.pk

    def take_back(self, heir: Character, note: Any) -> None:
        fields = [each for each in self._fields() if each.pk == note]
        answers = Answers(fields, [self.giver, heir])
        for field in fields:
            if answers.value(field, heir) == answers.value(field, self.giver):
                fill_in(self.viewer, {0: (field, heir, None)})

    def _fields(self) -> list[Field]:
        fields = listed_fields(self.viewer)
        return [each for each in fields if each.belongs_to == Field.BelongsTo.CHARACTER]


class _Cabal(_Kind):
    name, heading = "cabal", "Cabal"

    def offers(self) -> Iterator[Bequest]:
        if cabal := self.giver.cabal:
            yield Bequest(self.name, cabal.uuid, str(cabal), cabal)

    def give(self, heir: Character, subject: Any) -> Any:
        note = {"before": heir.cabal_id, "after": subject.pk}
        update_character(self.viewer, heir, {"cabal": subject})
        return note

    def take_back(self, heir: Character, note: Any) -> None:
        if heir.cabal_id == note["after"]:
            before = self.viewer.campaign.cabals.filter(pk=note["before"]).first()
            update_character(self.viewer, heir, {"cabal": before})


class _Bgas(_Kind):
    name, heading = "bga", "Sent, and not yet released"

    def offers(self) -> Iterator[Bequest]:
        # Research and lessons rest on what the character was doing and knew.
        movable = (Bga.Kind.CRAFT, Bga.Kind.LORE, Bga.Kind.PLOT)
        waiting = self.giver.bgas.filter(state=Bga.State.SENT, kind__in=movable)
        for bga in () if is_rival(self.viewer, self.giver) else waiting:
            yield Bequest(self.name, bga.uuid, f"{bga.get_kind_display()}: {bga.text[:60]}", bga)

    def give(self, heir: Character, subject: Any) -> Any:
        self._move(subject, heir)
        return subject.pk

    def take_back(self, heir: Character, note: Any) -> None:
        for bga in heir.bgas.filter(pk=note, state=Bga.State.SENT):
            self._move(bga, self.giver)

    def _move(self, bga: Bga, to: Character) -> None:
        bga.character = to
        bga.save(update_fields=["character"])
        Slot.objects.filter(bga=bga).update(character=to)
        bga.effects.update(character=to)


class _Effects(_Kind):
    name, heading = "effect", "Waiting at the desk"

    def offers(self) -> Iterator[Bequest]:
        for effect in waiting_effects(self.viewer).filter(character=self.giver):
            yield Bequest(self.name, effect.uuid, effect.instruction, effect.pk)

    def give(self, heir: Character, subject: Any) -> Any:
        Effect.objects.filter(pk=subject).update(character=heir)
        return subject

    def take_back(self, heir: Character, note: Any) -> None:
        Effect.objects.filter(pk=note, character=heir, done_at=None).update(character=self.giver)


_KINDS = {
    each.name: each
    for each in (_Pools, _Items, _Learned, _Skills, _Fields, _Cabal, _Bgas, _Effects)
}
HEADINGS = {name: kind.heading for name, kind in _KINDS.items()}


def bequests_of(viewer: Viewer, character: Character) -> list[Bequest]:
    """All that could carry over now, less what the viewer may not read."""
    viewer.require(Role.STAFF)
    return [each for kind in _KINDS.values() for each in kind(viewer, character).offers()]


def bequeath(
    viewer: Viewer, giver: Character, heir: Character, bequests: Sequence[Bequest]
) -> list[Receipt]:
    """Pass these on, inside `writing()`."""
    receipts = [
        Receipt(kind=each.kind, note=_KINDS[each.kind](viewer, giver).give(heir, each.subject))
        for each in bequests
    ]
    return [each for each in receipts if each["note"] is not None]


def take_back(
    viewer: Viewer, giver: Character, heir: Character, receipts: Sequence[Receipt]
) -> None:
    """Undo `bequeath`, inside `writing()`. What the heir has spent or given away stays so."""
    for each in reversed(receipts):
        _KINDS[each["kind"]](viewer, giver).take_back(heir, each["note"])


def _grants(viewer: Viewer, character: Character) -> list[Grant]:
    if is_rival(viewer, character):
        return []
    return list(character.grants.select_related(*KINDS).order_by("id"))


def _still_offered(field: Field, value: list[str]) -> list[str]:
    if not field.has_choices:
        return value
    return [str(each.uuid) for each in kinds.chosen(field, value) if not each.is_removed]
