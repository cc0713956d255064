"""The `bonecaster` command."""
