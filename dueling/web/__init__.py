"""The duels' pages. The board itself talks to the API."""
