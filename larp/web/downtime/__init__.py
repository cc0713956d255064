"""The pages of between-game actions and research."""
