"""The roster as a table, with everything that an import reads."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from larp.base.progress import with_progress
from larp.base.tables import Cell
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import visible_characters
from larp.campaign.fields import kinds
from larp.campaign.fields.access import require_reader
from larp.campaign.fields.models import Field, Holder
from larp.campaign.fields.queries import Answers
from larp.campaign.ledger.models import BONES, FULL_MANA
from larp.campaign.spreadsheets.roster.lists import written
from larp.campaign.spreadsheets.roster.targets import HEADER, LEARNED, Target, Targets
from larp.campaign.spreadsheets.standing import BATCH, HIDDEN, Standing

T = TypeVar("T")
WRITING_ROWS = "Writing rows"
_IDS = ("id", "player id")


class RosterExport:
    """`with_private` adds private fields and email addresses, which only a reader may ask for."""

    def __init__(self, viewer: Viewer, *, with_private: bool = False) -> None:
        self._viewer, standing = viewer, Standing(viewer, ())
        if with_private:
            require_reader(viewer, "export them")
        every = Targets(viewer).by_key
        unused = {key for key, kind in LEARNED.items() if not standing.catalogues[kind]}
        left_out = {*(unused - set(HEADER)), *(() if with_private else ["email"])}
        built_in = [x for key, x in every.items() if not x.field and key not in left_out]
        fields = [x for x in every.values() if x.field and (with_private or not x.field.is_private)]
        self._targets: list[Target] = [*built_in, *fields]

    @property
    def header(self) -> list[str]:
        return [each.heading for each in self._targets]

    @property
    def template(self) -> list[str]:
        return [each.heading for each in self._targets if each.key not in _IDS]

    def rows(self) -> Iterator[Sequence[Cell]]:
        """One for each character, and then one for each player who has none."""
        characters = visible_characters(self._viewer)
        # A player's pool is written once, so that changing it in the file takes one cell.
        played = characters.exclude(player=None).values_list("player", "pk", "status")
        active_first = sorted(played, key=lambda each: each[2] != Character.Status.ACTIVE)
        firsts = {player: pk for player, pk, _ in reversed(active_first)}
        every = with_progress(characters.iterator(), characters.count(), WRITING_ROWS)
        for batch in _batches(every):
            rows = _Rows(self._viewer, self._targets, batch)
            for each in batch:
                yield rows.of_character(each, firsts.get(each.player_id or 0) == each.pk)
        players = self._viewer.campaign.members.filter(role=Role.PLAYER).iterator()
        for members in _batches(each for each in players if each.pk not in firsts):
            yield from map(_Rows(self._viewer, self._targets, members).of_player, members)


class _Rows:
    """The rows of one batch of holders, read together."""

    def __init__(
        self, viewer: Viewer, targets: Sequence[Target], holders: Sequence[Holder]
    ) -> None:
        characters = [each for each in holders if isinstance(each, Character)]
        self._standing, self._targets = Standing(viewer, characters), targets
        self._answers = Answers([each.field for each in targets if each.field], holders)

    def of_character(self, character: Character, is_first: bool) -> list[Cell]:
        cells = _player_cells(character.player) | self._character_cells(character, is_first)
        return self._row(cells, character)

    def of_player(self, member: Member) -> list[Cell]:
        return self._row(_player_cells(member), member)

    def _row(self, cells: dict[str, Cell], holder: Holder) -> list[Cell]:
        return [
            self._value(x.field, holder) if x.field else cells.get(x.key) for x in self._targets
        ]

    def _value(self, field: Field, holder: Holder) -> Cell:
        if field.belongs_to == Field.BelongsTo.CHARACTER and isinstance(holder, Member):
            return None
        if field.kind == Field.Kind.CHOICES:
            chosen = kinds.chosen(field, self._answers.value(field, holder))
            return "; ".join(written(each.name) for each in chosen)
        text = self._answers.text(field, holder)
        return int(text) if field.kind == Field.Kind.NUMBER and text and "." not in text else text

    def _character_cells(self, character: Character, is_first: bool) -> dict[str, Cell]:
        standing, cabal = self._standing, character.cabal
        balances = standing.balances[character.pk]
        bones, mana = (balances[pool].total for pool in (BONES, FULL_MANA))
        cells: dict[str, Cell] = {
            "character": character.name,
            "caster": character.caster,
            # A number left from another kind of caster is left out, since an import refuses it.
            "bones": bones if character.is_ritualist or not bones else None,
            "mana": mana if character.is_mana_caster or not mana else None,
            "cabal": character.cabal_name,
            "notes": character.staff_notes,
            "status": character.status,
            "secret cabal": None if cabal is None else "yes" if cabal.is_secret else "no",
            "may lead": "yes" if character.may_lead else "no",
            "player notes": character.player_notes,
            "items": standing.write_items(character),
            "id": str(character.uuid),
        }
        for column, kind in LEARNED.items():
            cells[column] = standing.write_learned(standing.learned(character, kind))
        if character.pk in standing.rivals:
            cells["formulas"] = HIDDEN
        for target in self._targets:
            if target.pool and (is_first or not target.pool.belongs_to_player):
                cells[target.key] = balances[target.pool.held_in.key].total
        return cells


def _player_cells(member: Member | None) -> dict[str, Cell]:
    if member is None:
        return {}
    return {"player": member.name, "email": member.email, "player id": str(member.uuid)}


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch
