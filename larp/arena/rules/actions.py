"""What a side can ask to do, and its JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from larp.arena.rules.hexes import Cell
from larp.arena.rules.tables import require_known
from larp.base.tabletop.illegal import Illegal

# What each kind needs.
KINDS: Mapping[str, tuple[str, ...]] = {
    "pick": ("card",),
    "deploy": ("fighter", "cell"),
    "chief": ("fighter",),
    "move": ("cell",),
    "attack": ("fighter",),
    "defend": (),
    "rune": ("rune",),
    "end": (),
    "concede": (),
}


@dataclass(frozen=True, slots=True)
class BattleAction:
    kind: str
    # In an attack, the target.
    fighter: int | None = None
    cell: Cell | None = None
    # A place in the draft's pool.
    card: int | None = None
    rune: str | None = None

    def as_json(self) -> dict[str, Any]:
        details = {name: getattr(self, name) for name in KINDS[self.kind]}
        if details.get("cell") is not None:
            details["cell"] = list(details["cell"])
        return {"kind": self.kind, **details}


def parse(data: object) -> BattleAction:
    """Read an action from JSON, checking only its shape. Raises Illegal."""
    if not isinstance(data, Mapping):
        raise Illegal("invalid", "Give an action as an object with a kind.")
    kind = require_known(data.get("kind"), KINDS, "kind", "action")
    for name, value in data.items():
        if name != "kind" and name not in KINDS[kind] and value is not None:
            raise Illegal("invalid", f"The action {kind!a} takes no {str(name)[:60]!a}.")
    return BattleAction(kind, **{name: _read(name, data.get(name)) for name in KINDS[kind]})


def _read(name: str, value: object) -> Any:
    if name == "cell":
        if not isinstance(value, list | tuple) or [type(each) for each in value] != [int, int]:
            raise Illegal.value(name, "Give the cell as two whole numbers, q and r.")
        return tuple(value)
    if name == "rune":
        if not isinstance(value, str):
            raise Illegal.value(name, "Give the rune's key, such as edge.")
    elif type(value) is not int:
        raise Illegal.value(name, f"Give the {name} as a whole number.")
    return value
