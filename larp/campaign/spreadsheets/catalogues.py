"""The catalogues that are one table each: rituals, spells, skills and fields."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar

from larp.base.refusals import Invalid
from larp.base.tables import quote
from larp.base.validation import name_key, require_valid
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import definitions
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import every_field
from larp.campaign.learning.catalogue import check_ability, require_room, save_version
from larp.campaign.learning.models import Ability
from larp.campaign.learning.queries import readable
from larp.campaign.ledger.models import MANA, Pool
from larp.campaign.rituals.models import Ritual
from larp.campaign.skills import notation
from larp.campaign.skills.models import Skill
from larp.campaign.skills.names import Names
from larp.campaign.skills.shapes import needs_in
from larp.campaign.spells.models import Spell, spell_pools
from larp.campaign.spreadsheets import cells
from larp.campaign.spreadsheets.cells import CatalogueColumn

Values = Mapping[str, Any]

_NAME = CatalogueColumn("name", "name", "A name that is here already changes that one.")


class Catalogue:
    """One kind of thing, as one viewer imports or exports it. Each has a name and a uuid."""

    noun: ClassVar[str]

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    def columns(self) -> list[CatalogueColumn]:
        """Its name is the first."""
        raise NotImplementedError

    def stored(self) -> list[Any]:
        raise NotImplementedError

    def new(self) -> Any:
        """An unsaved one, with what a missing column gives it."""
        raise NotImplementedError

    def foresee(self, drafts: Sequence[Any]) -> None:
        """Learn what all will be called, before any other cell is read."""

    def neighbours(self, result: Sequence[Any]) -> Callable[[Any], Iterable[Any]]:
        """Given all as the import would leave them: what one draft must be checked against."""
        return lambda draft: result

    def check(self, draft: Any, others: Sequence[Any]) -> None:
        """Raise the Refusal that saving would. `others` holds the draft too, as it was."""
        raise NotImplementedError

    def loss(self, draft: Any, name: str, old: Any) -> str:
        """What is lost or given away by changing one value from `old`, in words."""
        return ""

    def save(self, draft: Any, stored: Any, changes: Values, why: str) -> None:
        raise NotImplementedError


class _Abilities(Catalogue):
    model: ClassVar[type[Ability]]
    defaults: ClassVar[Values] = {"is_secret": True}

    def columns(self) -> list[CatalogueColumn]:
        usual = "secret" if self.defaults["is_secret"] else "common"
        return [
            CatalogueColumn("name", "name", _NAME.holds, aliases=[self.noun, f"{self.noun} name"]),
            cells.yes_or_no("is_secret", "secret", f"A new one is otherwise {usual}.", "is secret"),
            *self.own_columns(),
            cells.line("description", "summary", "One line, for the sheet.", "description"),
            cells.words("text", "text", "The full text.", "full text", "rules", "effect"),
        ]

    def own_columns(self) -> list[CatalogueColumn]:
        raise NotImplementedError

    def stored(self) -> list[Any]:
        return list(readable(self.viewer, self.model).order_by("sort_key"))

    def new(self) -> Any:
        return self.model(campaign=self.viewer.campaign, **self.defaults)

    def neighbours(self, result: Sequence[Any]) -> Callable[[Any], Iterable[Any]]:
        """Only its namesakes, or a thousand rows would each be compared with a thousand."""
        self._count, named = len(result), defaultdict(list)
        for each in result:
            named[name_key(each.name)].append(each)
        return lambda draft: named[name_key(draft.name)]

    def check(self, draft: Any, others: Sequence[Any]) -> None:
        if draft.pk is None:
            require_room(self.model, self._count)
        check_ability(draft, others)

    def loss(self, draft: Any, name: str, old: Any) -> str:
        if name != "is_secret":
            return ""
        return "shown to everyone" if old else "hidden from all who have not learned it"

    def save(self, draft: Any, stored: Any, changes: Values, why: str) -> None:
        save_version(self.viewer, draft, stored.card() if stored else {}, why, withdraw=True)


class Rituals(_Abilities):
    noun, model = "ritual", Ritual

    def own_columns(self) -> list[CatalogueColumn]:
        bones, fatigue = self.viewer.campaign.bones_term, self.viewer.campaign.fatigue_term
        needs = f"The {bones} that its casters must have available."
        return [
            cells.number("bones_needed", "bones needed", needs, "bones", bones, f"{bones} needed"),
            cells.number(
                "fatigue_cost",
                "fatigue",
                f"The {fatigue} that it costs.",
                *("fatigue cost", "cost", fatigue, f"{fatigue} cost"),
            ),
            cells.number("activations", "activations", "Uses that it prepares, or 0.", "uses"),
            cells.yes_or_no("is_cooperative", "cooperative", "Whether others may assist."),
        ]


class Spells(_Abilities):
    noun, model = "spell", Spell

    def own_columns(self) -> list[CatalogueColumn]:
        mana = self.viewer.campaign.mana_term
        paid = f"The name of the pool that pays. A new spell's is otherwise {mana}."
        return [
            cells.number("cost", "cost", "A whole number, or 0.", "mana", mana, f"{mana} cost"),
            CatalogueColumn("pool", "pool", paid, self._pool, lambda x: x.name, ["paid in"]),
        ]

    def new(self) -> Any:
        spell = super().new()
        spell.pool = next(each for each in self._pools if each.key == MANA)
        return spell

    @cached_property
    def _pools(self) -> list[Pool]:
        return list(spell_pools(self.viewer.campaign))

    def _pool(self, text: str) -> Pool:
        for pool in self._pools:
            if name_key(pool.name) in (name_key(text), name_key(text).removesuffix(".")):
                return pool
        names = ", ".join(each.name for each in self._pools)
        raise ValueError(f"{quote(text)} is not a pool that players may spend. There are: {names}.")


class Skills(_Abilities):
    noun, model = "skill", Skill
    # A secret skill is on offer to nobody, and a list of skills is mostly a rule book's.
    defaults: ClassVar[Values] = {"is_secret": False, "ranks": []}
    _ABOUT: ClassVar[dict[str, tuple[str, Sequence[str]]]] = {
        "ranks": ("Each rank's cost: “2, 4 (+1 Bones), 6 (2 uses a day)”.", ["cost", "costs"]),
        "prerequisites": ("Such as “Alchemy 2 or teacher; Race: Elf”.", ["requires", "needs"]),
        "price_changes": ("Such as “Race: Elf -1; Race: Dwarf +2”.", []),
    }

    @cached_property
    def _names(self) -> Names:
        return Names(self.viewer)

    def foresee(self, drafts: Sequence[Any]) -> None:
        self._names.skills |= {each.reference: each for each in drafts}

    def neighbours(self, result: Sequence[Any]) -> Callable[[Any], Iterable[Any]]:
        """Also the skills that need it, and all that it needs, however indirectly."""
        namesakes, skills = super().neighbours(result), {each.reference: each for each in result}
        needs, needed_by = dict[str, list[str]](), defaultdict(list)
        for key, skill in skills.items():
            needs[key] = [each["skill"] for each in needs_in(skill.prerequisites, "skill")]
            for needed in needs[key]:
                needed_by[needed].append(key)

        def of(draft: Any) -> Iterable[Any]:
            found, unread = dict[str, None](), [draft.reference]
            while unread:
                new = [key for key in needs[unread.pop()] if key in skills and key not in found]
                found |= dict.fromkeys(new)
                unread += new
            related = (skills[key] for key in (*needed_by[draft.reference], *found))
            return [*related, *namesakes(draft)]

        return of

    def own_columns(self) -> list[CatalogueColumn]:
        return [
            CatalogueColumn(
                name,
                column.heading.lower(),
                self._ABOUT[name][0],
                partial(column.read, names=self._names),  # type: ignore[call-arg]
                partial(column.write, names=self._names),  # type: ignore[call-arg]
                self._ABOUT[name][1],
                may_be_empty=name != "ranks",
            )
            for name, column in notation.COLUMNS.items()
        ]


class Fields(Catalogue):
    noun = "field"

    def columns(self) -> list[CatalogueColumn]:
        choices = "Between semicolons. New ones are added, and none is removed."
        return [
            CatalogueColumn("name", "name", _NAME.holds, aliases=["field", "field name"]),
            cells.one_of("belongs_to", "belongs to", Field.BelongsTo),
            cells.one_of("kind", "kind", Field.Kind, "type"),
            CatalogueColumn("offered", "choices", choices, cells.read_names, cells.write_names),
            cells.line("group", "group", "Fields of one group are shown together."),
            cells.line("hint", "hint", "Shown to whoever fills it in."),
            cells.one_of("seen_by", "seen by", Field.SeenBy, "who sees it"),
            cells.one_of("changed_by", "changed by", Field.ChangedBy, "who changes it"),
            cells.yes_or_no("is_private", "private", "For medical notes and contacts."),
            cells.yes_or_no("on_card", "on card", "Whether it is printed."),
            cells.one_of("at_desk", "at desk", Field.AtDesk),
            CatalogueColumn(
                "only_at",
                "asked only at",
                "For a field of registrations: events, between semicolons. Empty means all.",
                lambda text: sorted(set(map(self._event, cells.read_names(text))), key=_dated),
                lambda events: cells.write_names(sorted(map(_dated, events))),
                may_be_empty=True,
            ),
        ]

    @cached_property
    def _events(self) -> list[Event]:
        return list(self.viewer.campaign.events.all())

    def _event(self, name: str) -> Event:
        key = name_key(name)
        found = [x for x in self._events if key in (name_key(x.name), name_key(_dated(x)))]
        if not found:
            raise ValueError(f"There is no event {quote(name)}. Plan it first, or take it out.")
        if len(found) > 1:
            raise ValueError(f"More than one event is {quote(name)}. Write {_dated(found[0])}.")
        return found[0]

    def stored(self) -> list[Any]:
        fields: list[Any] = every_field(self.viewer.campaign)
        for field in fields:
            field.offered = [each.name for each in field.options if not each.is_removed]
        return fields

    def new(self) -> Any:
        field: Any = Field(campaign=self.viewer.campaign)
        field.options, field.offered = [], []
        return field

    def check(self, draft: Any, others: Sequence[Any]) -> None:
        kept = [each.name for each in draft.options if not each.is_removed]
        draft.offered = [*kept, *self._new_choices(draft)]
        draft.name_key = name_key(draft.name)
        require_valid(draft, check_relations=False)
        if draft.has_choices and not draft.offered:
            raise Invalid.field("offered", "Give at least one choice.")
        definitions.check_events(draft, draft.only_at)
        definitions.check_field(draft, [each for each in others if each.uuid != draft.uuid])

    def loss(self, draft: Any, name: str, old: Any) -> str:
        audiences = Field.SeenBy.values
        is_wider = name == "seen_by" and audiences.index(draft.seen_by) > audiences.index(old)
        return "shown to more people" if is_wider or (name == "is_private" and old) else ""

    def save(self, draft: Any, stored: Any, changes: Values, why: str) -> None:
        settings = {name: value for name, value in changes.items() if name != "offered"}
        settings["new_choices"] = self._new_choices(draft)
        if stored:
            definitions.update_field(self.viewer, stored, settings)
        else:
            definitions.create_field(self.viewer, settings)

    def _new_choices(self, draft: Any) -> list[str]:
        known = {each.name_key for each in draft.options}
        return list({name_key(x): x for x in draft.offered if name_key(x) not in known}.values())


def _dated(event: Event) -> str:
    """A yearly event keeps its name."""
    return f"{event.name} ({event.starts_on})"


CATALOGUES: dict[str, type[Catalogue]] = {
    f"{each.noun}s": each for each in (Rituals, Spells, Skills, Fields)
}
