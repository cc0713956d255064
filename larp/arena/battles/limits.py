"""How much one member may start. A battle's own length is bounded by its round limit."""

# Issued by one character, and not yet answered.
MOST_CHALLENGES = 10
# Unfinished, against the computer or a guest.
MOST_BATTLES_ALONE = 5
LONGEST_GUEST_NAME = 40
# Named in one request. The rules allow fewer.
MOST_FIGHTERS = 60
MOST_RUNES = 20
