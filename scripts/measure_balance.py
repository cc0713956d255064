"""Play the games behind docs/balance.md: `uv run python -m scripts.measure_balance`."""

import json

from dueling import rules
from dueling.appraisal.cost import suggested_cost
from dueling.experiments import Edge, Gap, Worth, run
from scripts.starters import STARTERS, TESTED_COSTS

SEED = 1
GRIMOIRE, ARCANE = tuple(STARTERS.values()), rules.TRADITIONS["arcane"]
# Chosen before any was measured. None is among those that the cost model was fitted to.
HELD_OUT = "FD DA B2W R3 fhNbW mRcB mBcR pR nAW CF (4,1)W AAW vRsW gQW ND BW RF mKcN Q2 HFD"
SHARP = tuple(each for each in GRIMOIRE if each.code in ("DRA", "ROC", "CAT"))
QUESTIONS: dict[str, Edge | Gap | Worth] = {
    "White's edge, arcane": Edge(GRIMOIRE, ARCANE, 200, SEED),
    "White's edge, running": Edge(GRIMOIRE, rules.TRADITIONS["running"], 200, SEED),
    "Dragon, Roc and Blink Cat": Edge(SHARP, ARCANE, 100, SEED),
    "The gap in bones": Gap(GRIMOIRE, ARCANE, 400, SEED),
    **{code: Worth(GRIMOIRE, ARCANE, 160, SEED, STARTERS[code]) for code in TESTED_COSTS},
}


def main() -> None:
    errors = []
    for text in HELD_OUT.split():
        formula = rules.Formula("NEW", rules.Movement.parse(text), 1, 2)
        worth = (run(Worth(GRIMOIRE, ARCANE, 80, SEED, formula)) or {})["worth"]
        suggested = suggested_cost(formula.movement)
        print(f"{text}: suggested {suggested}, measured {worth}", flush=True)
        if worth:
            errors.append(abs(suggested - worth["value"]))
    print(f"Mean error on {len(errors)}: {sum(errors) / len(errors):.2f}")
    for name, experiment in QUESTIONS.items():
        print(f"{name}: {json.dumps(run(experiment))}", flush=True)


if __name__ == "__main__":
    main()
