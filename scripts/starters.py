"""The starter formulas, at the prices at which docs/balance.md measures them."""

import tomllib
from pathlib import Path

from dueling import rules

_FILE = Path(__file__).resolve().parents[1] / "larp" / "grimoire" / "starters.toml"
_ROWS = tomllib.loads(_FILE.read_text(encoding="utf-8"))["formula"]
# The prices under test. The shipped ones follow from the results.
TESTED_COSTS = {"GOL": 6, "ROC": 4, "HUN": 8, "BEH": 17, "DRA": 18}
STARTERS = {
    row["code"]: rules.Formula.from_json(
        row["code"], row | {"cost": TESTED_COSTS.get(row["code"], row["cost"])}
    )
    for row in _ROWS
}
