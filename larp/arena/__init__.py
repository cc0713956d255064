"""The arena: a hex skirmish, its stables and its battles."""
