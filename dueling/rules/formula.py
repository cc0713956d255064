import re
from dataclasses import dataclass

from dueling.rules import fields
from dueling.rules.movement import Movement

CODE = re.compile("[A-Z]{2,4}")
LARGEST_NUMBER = 1_000_000


@dataclass(frozen=True)
class Formula:
    """A piece that can be summoned, at `cost` from the pool and at most `limit` times a side.

    Raises `ValueError` unless the code is 2 to 4 capital letters, the cost and the limit are
    whole numbers from 0 to a million, and the name is at most 200 characters that can be shown.
    """

    code: str
    movement: Movement
    cost: int
    limit: int
    name: str = ""

    def __post_init__(self) -> None:
        read_code(self.code, "code")
        if not isinstance(self.movement, Movement):
            raise fields.unexpected("movement", "a Movement", self.movement)
        fields.read_number(self.cost, "cost", LARGEST_NUMBER)
        fields.read_number(self.limit, "limit", LARGEST_NUMBER)
        fields.read_name(self.name, "name")

    @property
    def label(self) -> str:
        """What sentences call it: its name, or its code if it has none."""
        return self.name or self.code

    def to_json(self) -> fields.Json:
        """Returns the formula as a grimoire holds it, where the code is the key."""
        name = {"name": self.name} if self.name else {}
        return {**name, "movement": self.movement.text, "cost": self.cost, "limit": self.limit}

    @classmethod
    def from_json(cls, code: str, value: object) -> "Formula":
        """Reads what `to_json` wrote. Raises `ValueError`, naming the field at fault."""
        data = fields.read_object(value)
        text = fields.read_text(fields.required(data, "movement"), "movement")
        with fields.inside("movement"):
            movement = Movement.parse(text)
        cost, limit = fields.required(data, "cost"), fields.required(data, "limit")
        return cls(code, movement, cost, limit, data.get("name", ""))


def read_code(value: object, field: str) -> str:
    if not isinstance(value, str) or not CODE.fullmatch(value):
        raise fields.unexpected(field, "a code of 2 to 4 capital letters", value)
    return value
