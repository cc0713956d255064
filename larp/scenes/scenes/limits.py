"""How large a scene may grow. Every step is kept for good, and is read with every page."""

MOST_PRESENT = 24
# Counting those who have left.
MOST_PARTICIPANTS = 100
MOST_STEPS = 2000
# The referee's, past that, to settle what stands in the way of closing.
STEPS_TO_WIND_UP = 200
# By one player, with no move in between.
MOST_NARRATIONS = 30
LONGEST_NARRATION = 1000
LONGEST_TITLE = 120
LONGEST_NAME = 70
