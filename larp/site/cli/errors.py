class CommandError(Exception):
    """A command cannot go on. The message is one sentence for a person."""
