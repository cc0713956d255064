"""How fighters, runes and boards are drawn, from the sprite static/arena.svg."""
