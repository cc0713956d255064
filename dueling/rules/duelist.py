from collections.abc import Mapping
from dataclasses import dataclass

from dueling.rules import fields
from dueling.rules.formula import LARGEST_NUMBER, Formula, read_code
from dueling.rules.frozen import FrozenMap

MOST_FORMULAS = 200
TOO_MANY_FORMULAS = f"a grimoire holds at most {MOST_FORMULAS} formulas"


@dataclass(frozen=True)
class Duelist:
    """What one side brings to a duel. `pool` is final: it includes the tradition's base.

    Raises `ValueError` unless the pool is from 0 to a million and the grimoire holds 1 to 200
    formulas, each under its own code and at least one not banned.
    """

    pool: int
    grimoire: Mapping[str, Formula]
    banned: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        fields.read_number(self.pool, "pool", LARGEST_NUMBER)
        _check_size(self.grimoire)
        for code, formula in self.grimoire.items():
            if code != formula.code:
                raise fields.FieldError("grimoire", f"{formula.code} is filed under {code}")
        banned = frozenset(read_code(code, "banned") for code in self.banned)
        if banned.issuperset(self.grimoire):
            raise fields.FieldError("banned", "at least one formula must stay unbanned")
        object.__setattr__(self, "grimoire", FrozenMap(sorted(self.grimoire.items())))
        object.__setattr__(self, "banned", banned)

    def to_json(self) -> fields.Json:
        grimoire = {code: formula.to_json() for code, formula in self.grimoire.items()}
        banned = {"banned": sorted(self.banned)} if self.banned else {}
        return {"pool": self.pool, "grimoire": grimoire, **banned}

    @classmethod
    def from_json(cls, value: object) -> "Duelist":
        """Reads what `to_json` wrote. Raises `ValueError`, naming the field at fault."""
        data = fields.read_object(value)
        entries = fields.read_object(fields.required(data, "grimoire"), "grimoire")
        _check_size(entries)
        grimoire = {}
        for code, entry in entries.items():
            with fields.inside(f"grimoire.{read_code(code, 'grimoire')}"):
                grimoire[code] = Formula.from_json(code, entry)
        codes = fields.read_list(data.get("banned", ()), "banned")
        banned = frozenset(read_code(code, "banned") for code in codes)
        return cls(fields.required(data, "pool"), grimoire, banned)


def _check_size(grimoire: Mapping[str, object]) -> None:
    if not grimoire:
        raise fields.FieldError("grimoire", "a grimoire cannot be empty")
    if len(grimoire) > MOST_FORMULAS:
        raise fields.FieldError("grimoire", TOO_MANY_FORMULAS)
