"""Print the puzzles that every campaign starts with, as `dueling/puzzles/stock.jsonl` holds them.

They come from self-play on the common starters. None has a summon to cast, so none hangs on a price.
"""

import itertools
import json

from dueling import rules
from dueling.puzzles.finding.games import SelfPlayQuestion
from larp.campaign.formulas.starters import starter_cards

# By the length of the mate.
WANTED = {1: 12, 2: 20, 3: 8}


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
