"""The pages of the summon workshop."""
