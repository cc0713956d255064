"""The load generator: it writes on a schedule, and watches for each write on a screen."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from larp.site.bench.browser import Browser
from larp.site.bench.load.devices import (
    FATIGUE,
    SILVER,
    BoardPhone,
    Device,
    Phone,
    Screen,
    SheetPhone,
    available,
    counting,
    now,
)
from larp.site.bench.load.plan import Board, Plan, Size

MOVE, AWARD, SPEND = "move", "award", "spend"
# Less than the time between two writes to one sheet, so that the second cannot hide a miss.
MISSED_AFTER_SECONDS = 5.0
_ARRIVING_TOGETHER = 8

Write = Callable[[float], Coroutine[Any, Any, None]]


class Sighting(NamedTuple):
    """When a write was due, and when it showed or was given up."""

    kind: str
    due: float
    shown: float

    @property
    def delay(self) -> float:
        return self.shown - self.due


@dataclass
class Tally:
    errors: list[str] = field(default_factory=list)
    missed: int = 0
    sightings: list[Sighting] = field(default_factory=list)


class Camp:
    def __init__(self, port: int, plan: Plan) -> None:
        self.tally = Tally()
        self.patience = MISSED_AFTER_SECONDS
        errors = self.tally.errors
        self.sheets = [SheetPhone(port, plan.slug, player, errors) for player in plan.players]
        self._plan = plan
        self._staff = Browser(port, plan.staff_token)
        self._seats = {
            board.id: {
                side: BoardPhone(port, plan.slug, board, side, errors) for side in board.seats
            }
            for board in plan.boards
        }
        duelists = (phone for seats in self._seats.values() for phone in seats.values())
        self.phones: list[Phone] = [*self.sheets, *duelists]
        self.screens = [Screen(port, plan.slug, page, errors) for page in plan.pages]
        self.devices: list[Device] = [*self.phones, *self.screens]
        self._signed_in: set[Device] = set()
        # What each sheet must come to show, by its own first answer and our writes since.
        self._expected: dict[tuple[Phone, str], int] = {}

    async def rush_the_gate(self, number: int) -> float:
        """That many scan their codes at once. Returns the seconds until the last has a sheet."""
        started = now()
        await asyncio.gather(*map(self._sign_in, self.phones[:number]))
        return now() - started

    async def connect(self) -> None:
        gate = asyncio.Semaphore(_ARRIVING_TOGETHER)

        async def arrive(device: Device) -> None:
            async with gate:
                await self._sign_in(device)
                await asyncio.wait_for(device.follow(), self.patience)

        try:
            await asyncio.gather(*map(arrive, self.devices))
        except TimeoutError:
            raise RuntimeError(f"A device could not connect: {self.tally.errors[:1]}") from None

    async def play(self, size: Size) -> None:
        """Send the writes on schedule. A slow reply holds none back, and lateness counts."""
        started = now()
        async with asyncio.TaskGroup() as writes:
            for offset, write in self._schedule(size):
                await asyncio.sleep(started + offset - now())
                writes.create_task(write(started + offset))

    async def count_wrong_totals(self) -> int:
        """Fetch each sheet that was written to. A write that was lost or doubled shows there."""
        wrong = 0
        for (phone, pool), expected in self._expected.items():
            wrong += available(await phone.fetch_sheet("&totals"), pool) != expected
        return wrong

    @property
    def times_turned_away(self) -> int:
        browsers = (self._staff, *(phone.browser for phone in self.phones))
        return sum(browser.times_turned_away for browser in browsers)

    async def close(self) -> None:
        await asyncio.gather(*(device.close() for device in self.devices))
        self._staff.close()

    async def award(self, phone: SheetPhone, due: float) -> None:
        """Staff give 1 Silver, which the player's phone must show."""
        total = self._expect(phone, SILVER, +1)
        path = f"/api/v1/campaigns/{self._plan.slug}/characters/{phone.player.character}/"
        body = {"pool": SILVER, "amount": 1, "reason": "Wages from the watch"}
        await asyncio.gather(
            self._attempt(self._staff.post(f"{path}adjustments/", body)),
            self._watch(AWARD, due, phone, lambda sheet: available(sheet, SILVER) >= total),
        )

    async def spend(self, phone: SheetPhone, due: float) -> None:
        """A player takes on 1 Fatigue, which the server's own sheet must come to show."""
        left = self._expect(phone, FATIGUE, -1)
        phone.spend()
        await self._watch(SPEND, due, phone, lambda sheet: available(sheet, FATIGUE) <= left)

    async def move(self, board: Board, turn: int, due: float) -> None:
        side, action = board.script[turn]
        after, seats = board.number + turn, self._seats[board.id]
        (opponent,) = (phone for name, phone in seats.items() if name != side)

        async def play() -> None:
            # Nobody answers a move that they have not seen.
            async with asyncio.timeout(self.patience):
                await seats[side].until(lambda duel: duel["number"] >= after)
            await seats[side].play(after, action)

        await asyncio.gather(
            self._attempt(play()),
            self._watch(MOVE, due, opponent, lambda duel: duel["number"] > after),
        )

    def _schedule(self, size: Size) -> list[tuple[float, Write]]:
        moments, boards = partial(size.moments, luck=Random(1)), self._plan.boards
        schedule: list[tuple[float, Write]] = [
            (at, partial(self.move, boards[slot % len(boards)], slot // len(boards)))
            for slot, at in enumerate(moments(size.moves))
        ]
        to_sheets = [(at, self.spend) for at in moments(size.spends)]
        to_sheets += [(at, self.award) for at in moments(size.awards)]
        to_sheets.sort(key=lambda each: each[0])
        for (at, write), phone in zip(to_sheets, cycle(self.sheets)):
            schedule.append((at, partial(write, phone)))
        return sorted(schedule, key=lambda each: each[0])

    async def _sign_in(self, device: Device) -> None:
        if device not in self._signed_in:
            with counting(self.tally.errors):
                await device.sign_in()
                self._signed_in.add(device)

    def _expect(self, phone: Phone, pool: str, change: int) -> int:
        before = self._expected.get((phone, pool), available(phone.screen, pool))
        self._expected[phone, pool] = before + change
        return before + change

    async def _attempt(self, write: Awaitable[object]) -> None:
        try:
            with counting(self.tally.errors):
                await write
        except TimeoutError:
            self.tally.errors.append("A move was not played, since the one before it never showed")

    async def _watch(
        self, kind: str, due: float, phone: Phone, shows: Callable[[Any], bool]
    ) -> None:
        try:
            async with asyncio.timeout_at(due + self.patience):
                await phone.until(shows)
        except TimeoutError:
            self.tally.missed += 1
        self.tally.sightings.append(Sighting(kind, due, now()))
