"""How large a scene may grow. Every step is kept for good, and is read with every page."""

MOST_PRESENT = 24
# Counting those who have left.
MOST_PARTICIPANTS = 100
# Undoing and closing are still allowed past it.
MOST_STEPS = 2000
# Typed for one action.
MOST_FACES = 500
LONGEST_NARRATION = 1000
LONGEST_TITLE = 120
LONGEST_NAME = 70
