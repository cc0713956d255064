"""What a referee's phone calls in place of the server. It keeps nothing between calls."""

import json
from collections.abc import Callable
from datetime import datetime

from dueling import rules
from dueling.table import changes, views
from dueling.table.phone_board import Json, PhoneBoard
from dueling.table.printed_cards import enter_card
from dueling.table.sides import SIDES
from larp.base.refusals import NotFound, Refusal


def call(name: str, args: str) -> str:
    """Answer `begin`, `get` or `post`, with JSON in and out.

    `get` and `post` take a `board`, the `referee`'s name, and a `path` and `body` as in a duel's
    API. The reply has the `answer`, and the `board` to store if it changed; or only a `refusal`.
    """
    request = json.loads(args)
    reply: Json
    try:
        if name == "begin":
            game, answer = _begin(request), None
        else:
            game = PhoneBoard(request["board"], request["referee"])
            path = request["path"]
            answer = _get(game, path) if name == "get" else _post(game, path, request["body"])
        reply = {"answer": answer, "board": game.to_json() if game.is_changed else None}
    except Refusal as refusal:
        reply = {"refusal": refusal.to_json()}
    return json.dumps(reply, default=datetime.isoformat)


def _begin(request: Json) -> PhoneBoard:
    """A new board, from a `setup`, its `cards`, and the `name` of `white` and of `black`."""
    setup = rules.Setup.from_json(request.pop("setup"))
    settings = {"setup": setup.to_json(), "cards": request.pop("cards")}
    referee = request.pop("referee")
    game = PhoneBoard(request | {"settings": settings, "log": [], "revision": 0}, referee)
    kind, data, snapshot = changes.opening(setup, *(request[side]["name"] for side in SIDES))
    game.append(kind, data, snapshot.to_json())
    return game


def _get(game: PhoneBoard, path: str) -> Json:
    match path.split("/"):
        case [""]:
            return _state(game)
        case ["hands", side, ""] if side in SIDES:
            return {"formulas": views.hand_cards(game, side)}
        case ["history", ""]:
            return {"steps": [views.past_state(step) for step in game.log.standing]}
        case ["cards", code, ""]:
            return views.drawn_card(views.card(game, SIDES, code))
    raise NotFound("page")


_CHANGES: dict[str, Callable[[PhoneBoard, Json], changes.Change]] = {
    "actions/": lambda game, body: changes.play(game, body["action"], tuple(SIDES)),
    "position/": lambda game, body: changes.set_position(game, body["position"]),
    "resignation/": lambda game, body: changes.resignation(game, body["side"]),
    "result/": lambda game, body: changes.ending(
        game, game.referee, body["status"], body.get("winner"), body.get("reason", "").strip()
    ),
}


def _post(game: PhoneBoard, path: str, body: Json) -> Json:
    if path == "questions/":
        return views.ask(game, **body)
    if path == "cards/":
        return enter_card(game, body)
    game.log.require_at(body["after"])
    if path == "take-back/":
        game.take_back()
    else:
        game.record(_CHANGES[path](game, body))
    return _state(game)


def _state(game: PhoneBoard) -> Json:
    """The duel as the site shows it to its referee. A wooden game has no clock and no offers."""
    return {
        **views.board_state(game, views.work_out(game)),
        **{side: game.stored[side] | views.pool_state(game, side) for side in SIDES},
        **dict.fromkeys(("clock", "offer", "call", "shared_on")),
        "in_recess": False,
        "can_take_back": game.log.can_undo,
        "may_referee": True,
        "own_sides": [],
        "acts_for": list(SIDES),
    }
