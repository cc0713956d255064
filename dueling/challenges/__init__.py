"""From a challenge, through its terms and the opening ritual, to a duel."""
