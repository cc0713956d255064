from larp.base.refusals import Refusal


class BackupError(Refusal):
    """A backup could not be made, or a file cannot be restored."""

    status = 409

    def __init__(self, message: str) -> None:
        super().__init__("backup_failed", message)
