"""The kinds of action in a duel's log that change its board."""

START, PLAY, POSITION, RESULT = "start", "play", "position", "result"
