"""Print the puzzles that every campaign starts with, as `dueling/puzzles/stock.jsonl` holds them.

They come from self-play on the common starters. In none can a side summon, so no price matters.
"""

import itertools
import json

from dueling import rules
from dueling.puzzles.finding.games import SelfPlayQuestion
from larp.campaign.formulas.starters import starter_cards

# By the length of the mate.
WANTED = {1: 12, 2: 18, 3: 7}


def main() -> None:
    commons = (card for card in starter_cards() if card["rarity"] == "common")
    formulas = tuple(rules.Formula.from_json(card["code"], card) for card in commons)
    wanted, traditions = dict(WANTED), itertools.cycle(rules.TRADITIONS.values())
    for seed, tradition in enumerate(traditions):
        found = SelfPlayQuestion(tradition, formulas, seed, games=1).answer()
        if found and not found.problem.budgets and wanted[len(found.solution)]:
            wanted[len(found.solution)] -= 1
            print(json.dumps(found.to_json(), separators=(",", ":")))
        if not any(wanted.values()):
            return


if __name__ == "__main__":
    main()
