import tomllib
from pathlib import Path

from dueling import rules

_FILE = Path(__file__).resolve().parents[1] / "larp" / "grimoire" / "starters.toml"
_ROWS = tomllib.loads(_FILE.read_text(encoding="utf-8"))["formula"]
STARTERS = {row["code"]: rules.Formula.from_json(row["code"], row) for row in _ROWS}
