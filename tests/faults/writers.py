"""Clients that write as fast as they can, and keep count of what the server has acknowledged."""

import http.client
import threading
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from uuid import uuid4

from tests.faults.camp import unique


@dataclass(frozen=True)
class Write:
    path: str
    body: dict
    key: str = field(default_factory=lambda: str(uuid4()))


class RefusedError(Exception):
    """The server said that its database could not be used."""


class Writer:
    """A subclass says what to write next, and what the server holds of its writes."""

    def __init__(self, client):
        self.client = client
        self.acknowledged = 0
        self.latest = self.unanswered = None
        self.is_under_way, self.must_stop = threading.Event(), threading.Event()

    def write_until_cut_off(self):
        """Returns what stopped it."""
        try:
            while not self.must_stop.is_set():
                self.send(self.next_write())
                self.is_under_way.set()
        except (OSError, http.client.HTTPException, RefusedError) as error:
            return error
        finally:
            self.is_under_way.set()

    def send(self, write):
        self.unanswered = write
        reply = self._post(write)
        self.acknowledged += 1
        self.latest, self.unanswered = write, None
        self.heard(write, reply)

    def recover(self):
        """Returns whether the write that got no answer had been stored all the same."""
        self.is_under_way.clear()
        self.must_stop.clear()
        extra = self.stored() - self.acknowledged
        assert extra >= 0, f"{type(self).__name__} lost what was acknowledged."
        assert extra <= 1
        self._post(self.latest)
        self.send(self.unanswered or self.next_write())
        assert self.stored() == self.acknowledged, f"{type(self).__name__} counted a retry."
        return extra == 1

    def heard(self, write, reply):
        pass

    def _post(self, write):
        reply = self.client.post(write.path, write.body, write.key)
        if reply.status == 503 and reply.json["code"] == "storage_unavailable":
            raise RefusedError(reply.json["message"])
        assert reply.status in (200, 201), (write, reply.text)
        return reply.json


class Spender(Writer):
    SILVER = 5000

    def __init__(self, client, character):
        super().__init__(client)
        self.path = f"characters/{character}/"
        client.create(f"{self.path}adjustments/", pool="silver", amount=self.SILVER, reason="Loot")
        self.before = self._silver()

    def next_write(self):
        return Write(f"{self.path}spends/", {"pool": "silver", "amount": 1})

    def stored(self):
        return self.before - self._silver()

    def _silver(self):
        return self.client.get(self.path)["pools"]["silver"]["total"]


class Narrator(Writer):
    """In the demo's open Cortex scene, whose awards write through to a sheet."""

    def __init__(self, client):
        super().__init__(client)
        scenes = client.get("scenes/?is_open=true")["results"]
        scene = next(each for each in scenes if each["system"] == "cortex")
        self.path, self.before = f"scenes/{scene['id']}/", scene["number"]
        self.who = client.get(self.path)["seats"][0]["who"]
        self.kinds = cycle(["actions/", "undo/", "narration/"])

    def next_write(self):
        kind, after = next(self.kinds), {"after": self.before + self.acknowledged}
        bodies = {
            "actions/": after | {"who": self.who, "kind": "award", "values": {"why": "Daring"}},
            "undo/": after,
            "narration/": {"text": "The lantern gutters."},
        }
        return Write(self.path + kind, bodies[kind])

    def stored(self):
        return self.client.get(self.path)["number"] - self.before


class Player(Writer):
    """Plays one game after another. Opening one is a write too."""

    def __init__(self, client):
        super().__init__(client)
        self.random, self.game = Random(1), None
        # For each game, its number when it opened.
        self.opened = {}
        self.games_before = client.get(self.GAMES)["count"]

    def next_write(self):
        if self.game is None or self.game["is_over"]:
            return self.opening()
        path, body = self.action(self.game)
        return Write(f"{self.GAMES}{self.game['id']}/{path}", body | {"after": self.game["number"]})

    def heard(self, write, reply):
        self.game = reply
        self.opened.setdefault(reply["id"], reply["number"])

    def stored(self):
        steps = sum(
            self.client.get(f"{self.GAMES}{game}/")["number"] - first
            for game, first in self.opened.items()
        )
        return steps + self.client.get(self.GAMES)["count"] - self.games_before


class Duelist(Player):
    GAMES = "duels/"

    def __init__(self, client, white, black):
        super().__init__(client)
        self.seats = {"white": white, "black": black}

    def opening(self):
        return Write(self.GAMES, self.seats)

    def action(self, duel):
        if duel["status"] == "muster":
            return "actions/", {"action": "done"}
        # A pawn needs a formula to promote to.
        moves = [
            start + end
            for start, ends in sorted(duel["moves"].items())
            for end in ends
            if start[1] + end[1] not in ("78", "21") and _is_to_act(duel, start)
        ]
        if not moves:
            return "resignation/", {"side": duel["to_act"]}
        return "actions/", {"action": self.random.choice(moves)}


def _is_to_act(duel, square):
    return duel["position"]["pieces"][square].startswith(duel["to_act"])


class Fighter(Player):
    GAMES = "arena/battles/"

    def opening(self):
        return Write(f"{self.GAMES}guest/", {"terms": {"budget": 3}})

    def action(self, battle):
        legal = battle["legal"]
        if legal["to_deploy"]:
            fighter, cell = legal["to_deploy"][0], self.random.choice(legal["home"])
            return "actions/", {"kind": "deploy", "fighter": fighter, "cell": cell}
        if legal["targets"]:
            return "actions/", {"kind": "attack", "fighter": legal["targets"][0]["fighter"]}
        if legal["steps"]:
            return "actions/", {"kind": "move", "cell": self.random.choice(legal["steps"])["cell"]}
        return "actions/", {"kind": "end"}


def one_of_each(client):
    spender, white, black = (
        client.create("characters/", name=unique(name), bones=10)["id"]
        for name in ("Al", "Bo", "Cy")
    )
    return [
        Spender(client, spender),
        Duelist(client, white, black),
        Narrator(client),
        Fighter(client),
    ]
