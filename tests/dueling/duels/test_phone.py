"""The phone's entry point, held against the server's own answers."""

import json

import pytest

from dueling.duels.loaded import LoadedDuel
from dueling.table import phone, phone_board
from tests.cast import Script

DRAGON = {"side": "black", "code": "dra", "name": "Dragon", "movement": "QN"} | {
    "cost": "9",
    "limit": "1",
}
NEAR_MATE = {"pieces": {"g6": "white wizard", "h8": "black wizard", "a1": "white GAR"}}


class Phone:
    def __init__(self, duel, **stored):
        names = {side: {"name": duel.duelist(side).name} for side in ("white", "black")}
        self.board = {"id": "board", "log": [], "settings": {}, "revision": 0, **names, **stored}

    @classmethod
    def taking_on(cls, duel):
        return cls(duel, site=sites_copy(duel))

    @classmethod
    def with_commons(cls, duel, black_pool=28):
        cards = {
            c: card for c, card in duel.settings["cards"].items() if card["rarity"] == "common"
        }
        setup = duel.settings["setup"] | {
            "white": {"pool": 20, "grimoire": cards},
            "black": {"pool": black_pool, "grimoire": cards},
        }
        made = cls(duel)
        made.call("begin", **made.board, setup=setup, cards=cards)
        return made

    def call(self, name, **args):
        reply = json.loads(phone.call(name, json.dumps({"referee": "Remy", **args})))
        self.board = reply.get("board") or self.board
        return reply.get("refusal") or reply["answer"]

    def get(self, path=""):
        return self.call("get", board=self.board, path=path)

    def post(self, path, body):
        return self.call("post", board=self.board, path=path, body=body)

    def change(self, path, **body):
        return self.post(path, {"after": self.get()["number"], **body})

    def play(self, *actions):
        return [self.change("actions/", action=action) for action in actions][-1]

    @property
    def actions(self):
        return [step["data"].get("action") for step in self.board["summary"]["steps"]]


def sites_copy(duel):
    rows = [
        {name: getattr(step, name) for name in ("number", "kind", "data", "effects", "is_aside")}
        | {"actor": step.actor_name, "at": step.at.isoformat()}
        for step in LoadedDuel(duel).log.actions
    ]
    return {"settings": duel.settings, "log": rows}


def test_the_phone_answers_as_the_site_does(cast):
    duel = cast.duel("STE@b2")
    here, site, url = Phone.taking_on(duel), Script(cast.referee), cast.url("api-duel", duel)
    requests = [
        ("actions/", {"action": action})
        for action in ("dragon@d7", "a1a2", "DRA@a2", "done", "done", "e1e3", "STEc4", "zz")
    ] + [
        ("questions/", {"action": "d7d1"}),
        ("take-back/", {}),
        ("resignation/", {"side": "white"}),
        ("actions/", {"action": "a1a2"}),
        ("take-back/", {}),
        ("position/", {"position": {"pieces": {"a1": "white wizard"}}}),
        ("position/", {"position": NEAR_MATE}),
        ("take-back/", {"after": 0}),
        ("actions/", {"action": "a1a8"}),
        ("result/", {"status": "agreement"}),
        ("result/", {"status": "ruling", "winner": "black", "reason": "Two\nlines"}),
        ("result/", {"status": "ruling", "winner": "black", "reason": "Touched a piece"}),
    ]
    codes = set()
    for path, body in requests:
        sent = {"after": here.get()["number"]} | body
        own, its = here.post(path, sent), site.post(url + path, sent).json()
        codes.add(own.get("code"))
        if "log" in own:
            for line in (*own["log"], *its["log"]):
                del line["at"]
            for side in ("white", "black"):
                assert own.pop(side).items() <= its[side].items()
            del own["id"]
            its = {name: its[name] for name in own}
        assert own == its, (path, body)
        assert here.get("hands/black/") == site.get(f"{url}hands/black/").json()
    assert {"wrong_phase", "unknown_formula", "bad_position", "stale", "duel_over"} <= codes
    steps = site.get(f"{url}history/").json()["steps"]
    assert [step | {"clock": None} for step in here.get("history/")["steps"]] == steps


def test_it_follows_the_site_without_ever_shortening_its_log(cast):
    duel = cast.duel("done", "done")
    here = Phone.taking_on(duel)
    before = here.play("a1a2", "a8a7")["number"]
    here.board["site"] = sites_copy(cast.play(duel, "a1a2", "b8b7", "b1b2"))

    assert here.get()["number"] > before
    assert here.actions == ["done", "done", "a1a2", "b8b7", "b1b2"]
    assert here.board["revision"] == 2


def test_a_printed_card_joins_only_its_owners_hand(cast):
    here = Phone.with_commons(cast.duel())
    refusal = here.play("done", "DRA@d7")
    assert refusal["code"] == "unknown_formula"
    assert refusal["message"].endswith(phone_board.MAY_HAVE_IT)

    assert here.post("cards/", DRAGON)["code"] == "DRA"
    assert "Dragon" not in json.dumps(here.get())
    assert "DRA" not in [card["code"] for card in here.get("hands/white/")["formulas"]]
    assert here.play("dragon@d7")["black"]["pool_left"] == 19
    assert here.get("cards/DRA/")["diagram"].startswith("<svg")


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("movement", "QX", "at position 2"),
        ("movement", "", "at least one atom"),
        ("code", "D", "2 to 4 letters"),
        ("code", "ste", "STE is the Steed, which is common"),
        ("cost", "nine", "whole number"),
        ("limit", "0", "from 1 to 999"),
        ("name", "A\tB", "one line"),
        ("side", "", "whose card"),
    ],
)
def test_a_card_that_is_copied_wrongly_is_refused_by_field(cast, field, typed, words):
    here = Phone.with_commons(cast.duel())
    before = here.board
    problems = here.post("cards/", DRAGON | {field: typed})["fields"]
    assert list(problems) == [field]
    assert words in problems[field][0]
    assert here.board == before


def test_a_corrected_card_is_judged_from_where_it_was_cast(cast):
    here = Phone.with_commons(cast.duel())
    here.post("cards/", DRAGON)
    here.play("done", "DRA@d7", "done", "a1a2", "d7c5")
    revision = here.board["revision"]

    assert "take it back first" in here.post("cards/", DRAGON | {"movement": "Q"})["message"]
    here.post("cards/", DRAGON | {"cost": "20"})
    assert here.get()["black"]["pool_left"] == 8
    assert here.board["revision"] > revision


def test_a_correction_that_changes_no_verdict_is_still_sent(cast):
    here = Phone.with_commons(cast.duel())
    here.post("cards/", DRAGON)
    here.play("done", "DRA@d7")
    revision = here.board["revision"]

    here.post("cards/", DRAGON)
    assert here.board["revision"] == revision
    here.post("cards/", DRAGON | {"movement": "QnN"})
    assert here.board["revision"] == revision + 1


def test_a_card_can_lift_a_mate_that_the_common_formulas_could_not(cast):
    here = Phone.with_commons(cast.duel(tradition="running"), black_pool=1)
    here.change("position/", position=NEAR_MATE)
    assert here.play("a1a8")["status"] == "checkmate"

    here.post("cards/", DRAGON | {"cost": "1"})
    assert here.board["summary"]["ended_at"] is None
    assert here.play("DRA@g8")["status"] == "playing"


def test_the_sites_hands_take_no_card(cast):
    assert Phone.taking_on(cast.duel()).post("cards/", DRAGON)["code"] == "has_hands"


def test_a_duel_stops_at_what_the_site_can_take_but_can_still_be_ended(cast, monkeypatch):
    monkeypatch.setattr(phone_board, "MOST_ACTIONS", 3)
    here = Phone.with_commons(cast.duel())
    assert here.play("done", "done", "a1a2")["code"] == "too_long"
    assert here.change("resignation/", side="white")["is_over"]
    assert len(here.actions) == 3
