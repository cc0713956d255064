"""The starter formulas, at the prices at which docs/balance.md measures them."""

from dueling import rules
from larp.campaign.formulas.starters import starter_cards

# The prices under test. The shipped ones follow from the results.
TESTED_COSTS = {"GOL": 6, "ROC": 4, "HUN": 8, "BEH": 17, "DRA": 18}
STARTERS = {
    row["code"]: rules.Formula.from_json(
        row["code"], row | {"cost": TESTED_COSTS.get(row["code"], row["cost"])}
    )
    for row in starter_cards()
}
