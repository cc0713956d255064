from dueling import rules


def suggested_cost(movement: rules.Movement) -> int:
    return max(1, len(movement.diagram()) // 3)
