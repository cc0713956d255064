"""The API of between-game actions and research."""
