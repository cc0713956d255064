"""A referee's phone, as the server meets it: it reads its holdings, and sends duels."""

from copy import deepcopy
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.offline.steps import steps_in
from tests.cast import Script

# Black's wizard is shut in by its own pieces, and the Steed reaches d6.
MATE = ["STE@b2", "IMP@d7", "done", "WIS@e7", "IMP@f7", "done"]
MATE += ["b2a4", "a8a7", "a4c3", "a7a6", "c3e4", "h8h7", "e4d6"]
QUIET = ["STE@b2", "STE@b7", "done", "done", "b2c4", "b7c5"]
SALAMANDER = {"name": "Salamander", "movement": "mRcpR", "cost": 4, "limit": 2}


def wins(side, status="resignation", reason=""):
    return {"status": status, "winner": side, "reason": reason}


def actions_of(duel):
    game = LoadedDuel(Duel.objects.get(pk=duel.pk))
    return [step.get("action") or step.get("status", "position") for step in steps_in(game)]


class Phone:
    def __init__(self, cast, viewer=None):
        self.cast, self.client = cast, Script(viewer or cast.referee)

    @property
    def held(self):
        return self.client.get(self.cast.url("api-offline")).json()

    def take(self, **what):
        ids = {name: each.uuid for name, each in what.items()}
        return self.client.post(self.cast.url("api-take-on"), ids)

    def new(self, white, black, tradition="arcane", **terms):
        """A board begun out of range, with no game on the site."""
        pools = {each["character"]: max(each["pools"].values()) for each in self.held["duelists"]}
        seats = {
            side: {"character": str(each.uuid), "name": each.name, "pool": pools[str(each.uuid)]}
            for side, each in (("white", white), ("black", black))
        }
        return self._board(seats | {"terms": terms | {"tradition": tradition}})

    def board(self, subject):
        """A board for a duel or a pairing, with both hands if it has been taken on."""
        held = self.held
        games = held["taken"] + held["games"]
        return self._board(next(g for g in games if str(subject.uuid) in (g["duel"], g["pairing"])))

    def _board(self, game):
        held = self.held
        (rules,) = (
            t["rules"] for t in held["traditions"] if t["key"] == game["terms"]["tradition"]
        )
        setup = {"tradition": rules} | {
            side: {"pool": game[side]["pool"], "grimoire": deepcopy(held["formulas"])}
            for side in ("white", "black")
        }
        body = {name: game.get(name) for name in ("duel", "pairing", "white", "black", "terms")}
        return Board(self, body | {"setup": game.get("settings", {}).get("setup", setup)})


class Board:
    def __init__(self, phone, body):
        self.phone, self.cast, self.id = phone, phone.cast, uuid4()
        self.body, self.revision = body | {"id": self.id}, 0

    def card(self, side, code, card):
        self.body["setup"][side]["grimoire"][code] = card
        return self

    def request(self, *steps, **changes):
        self.revision += 1
        now = timezone.now()
        times = {"started_at": now - timedelta(seconds=1), "ended_at": now, "sent_at": now}
        steps = {"revision": self.revision, "steps": [_step(each) for each in steps]}
        return self.body | times | steps | changes

    def post(self, *steps, **changes):
        body = self.request(*steps, **changes)
        return self.phone.client.post(self.cast.url("api-offline-duels"), body)

    def send(self, *steps, **changes):
        reply = self.post(*steps, **changes)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def dispute(self, phone=None):
        return (phone or self.phone).client.get(self.cast.url("api-offline-duel", self.id)).json()

    @property
    def faults(self):
        return [fault["code"] for fault in self.dispute()["faults"]]

    @property
    def choices(self):
        return [choice["key"] for choice in self.dispute()["choices"]]

    def settle(self, choice, phone=None, **more):
        body = {"version": self.dispute(phone)["version"], "choice": choice} | more
        return (phone or self.phone).client.post(self.cast.url("api-settle-duel", self.id), body)


def _step(step):
    if isinstance(step, str):
        return {"kind": "play", "data": {"action": step}}
    return {"kind": "position" if "position" in step else "result", "data": step}
