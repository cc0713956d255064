"""What a crawl finds. It passes between processes, so nothing here needs Django."""

from dataclasses import dataclass, field

LONGEST_MS = 50
# A time may pass its due by this much and not count as growth, since two timings never agree.
_SLACK, _SLACK_MS = 1.25, 8


@dataclass(frozen=True, order=True)
class Visit:
    route: str
    role: str
    # Which of the route's addresses it is.
    number: int
    method: str = "GET"

    def __str__(self) -> str:
        return f"{self.method} {self.route} ({self.role})"


@dataclass(frozen=True, order=True)
class Timing:
    ms: float
    size: int
    path: str

    def outgrows(self, earlier: "Timing") -> bool:
        """Whether its time has grown by more than its reply has."""
        due = earlier.ms * max(1, self.size / max(1, earlier.size))
        return self.ms > due * _SLACK + _SLACK_MS


@dataclass
class Crawl:
    timings: dict[Visit, Timing] = field(default_factory=dict)
    # The routes that take GET but answered nobody, and the listed writes that were never accepted.
    unreached: list[str] = field(default_factory=list)
