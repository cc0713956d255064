"""The starter formulas, as the rules take them."""

from dueling import rules
from larp.campaign.formulas.starters import starter_cards

STARTERS = {row["code"]: rules.Formula.from_json(row["code"], row) for row in starter_cards()}
