"""The roster as a table, with everything that an import reads."""

from collections.abc import Iterator, Sequence

from larp.base.tables import Cell
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields import kinds
from larp.campaign.fields.access import require_reader
from larp.campaign.fields.models import Field, Holder
from larp.campaign.fields.queries import Answers
from larp.campaign.ledger.models import BONES, FULL_MANA
from larp.campaign.spreadsheets.roster.lists import written
from larp.campaign.spreadsheets.roster.targets import HEADER, LEARNED, Target, Targets
from larp.campaign.spreadsheets.standing import HIDDEN, Standing

_IDS = ("id", "player id")


class RosterExport:
    """`with_private` adds private fields and email addresses, which only a reader may ask for."""

    def __init__(self, viewer: Viewer, *, with_private: bool = False) -> None:
        self._standing = standing = Standing(viewer)
        if with_private:
            require_reader(viewer, "export them")
        every = Targets(viewer).by_key
        unused = {key for key, kind in LEARNED.items() if not standing.catalogues[kind]}
        left_out = {*(unused - set(HEADER)), *(() if with_private else ["email"])}
        built_in = [x for key, x in every.items() if not x.field and key not in left_out]
        fields = [x for x in every.values() if x.field and (with_private or not x.field.is_private)]
        self._targets: list[Target] = [*built_in, *fields]
        holders: list[Holder] = [*standing.characters, *standing.members]
        self._answers = Answers([each.field for each in fields if each.field], holders)

    @property
    def header(self) -> list[str]:
        return [each.heading for each in self._targets]

    @property
    def template(self) -> list[str]:
        return [each.heading for each in self._targets if each.key not in _IDS]

    def rows(self) -> Iterator[Sequence[Cell]]:
        """One for each character, and then one for each player who has none."""
        characters = self._standing.characters
        members = {each.pk: each for each in self._standing.members}
        # A player's pool is written once, so that changing it in the file takes one cell.
        active_first = sorted(characters, key=lambda each: not each.is_active)
        firsts = {each.player_id: each for each in reversed(active_first) if each.player_id}
        for character in characters:
            is_first = firsts.get(character.player_id or 0) == character
            cells = _player_cells(members.get(character.player_id or 0))
            yield self._row(cells | self._character_cells(character, is_first), character)
        for pk, member in members.items():
            if pk not in firsts and member.role == Role.PLAYER:
                yield self._row(_player_cells(member), member)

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
