from datetime import timedelta


class NotSent(Exception):
    """A message was not taken. `problem` is for staff, so it quotes nothing that a server said."""

    def __init__(
        self, problem: str, *, is_final: bool = False, wait: timedelta | None = None
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.is_final = is_final
        # How long the server asked us to wait.
        self.wait = wait
