class TableError(Exception):
    """A file that cannot be read as a table. The message names the cause and the way out."""


class TableTooLarge(TableError):
    """A file past one of the limits."""
