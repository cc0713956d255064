"""The engine in a low-priority process of its own, which needs no Django."""

from typing import Any, Protocol, TypeVar, cast

from larp.base.processes import Child, ChildLost, Parent
from larp.base.selfplay.background import work_in_background

PATIENCE_SECONDS = 60
Answer = TypeVar("Answer", covariant=True)


class Question(Protocol[Answer]):
    """Anything that can be pickled, from a module that imports no Django."""

    def answer(self) -> Answer: ...


class Thinker:
    """One process, started on first use and again after it dies. One thread at a time may ask."""

    def __init__(self) -> None:
        self.child: Child | None = None
        self.is_dismissed = False

    def ask(self, question: Question[Answer]) -> Answer:
        """Raises `ChildLost` if a second process fails too: the first may have died idle."""
        try:
            return self._ask(question)
        except ChildLost:
            return self._ask(question)

    def _ask(self, question: Question[Answer]) -> Answer:
        if self.is_dismissed:
            raise ChildLost("The server is stopping.")
        child = self.child = self.child or Child(__name__)
        try:
            with child.within(PATIENCE_SECONDS):
                child.send(question)
                return cast(Answer, child.receive())
        except ChildLost:
            self.child = None
            raise

    def dismiss(self) -> None:
        """Kill the process for good. Any thread may call it."""
        self.is_dismissed = True
        if child := self.child:
            child.process.kill()

    def close(self) -> None:
        child, self.child = self.child, None
        if child:
            child.close()


def _serve() -> None:
    work_in_background()
    server = Parent()
    while True:
        question: Question[Any] = server.receive()
        server.send(question.answer())


if __name__ == "__main__":
    _serve()
