"""Entering a summon from its printed card, on a phone that does not hold the duelist's hand."""

import json
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from dueling import rules
from dueling.rules.formula import CODE
from dueling.table import changes
from dueling.table.board import Board, Illegal
from dueling.table.kinds import PLAY, POSITION, RESULT
from dueling.table.phone_board import Json, PhoneBoard
from dueling.table.shown import shown_by
from dueling.table.sides import SIDES
from larp.base.lines import line_problem
from larp.base.refusals import Conflict, Invalid
from larp.campaign.matches.steps import Step, Steps

CARD = "card"
LONGEST_NAME, LARGEST_NUMBER = 40, 999
# No starter has these, so an entered summon is told apart on the board.
ICONS = ("summon", "candle", "grimoire", "key", "mana", "bones", "pool")


def enter_card(game: PhoneBoard, typed: Mapping[str, str]) -> Json:
    """Add a card to a `side`'s hand, or correct one that was entered, and return it.

    Raises Invalid, by field, or Illegal if the duel so far could not have been played with it.
    """
    if game.has_hands:
        raise Conflict("has_hands", "This phone holds both hands, and a duel's hands are fixed.")
    side = typed.get("side")
    if side not in SIDES:
        raise Invalid.field("side", "Say whose card it is.")
    settings = deepcopy(dict(game.settings))
    card = _read_card(typed, settings["cards"])
    code = card["code"]
    # The site compares each card that reached the board, even where no verdict hangs on it.
    is_shown = any(code in codes for codes in shown_by(game.log.standing).values())
    is_corrected = is_shown and settings["cards"][code] != card
    settings["cards"][code] = card
    # A code means one formula throughout a campaign, so a correction is for both hands.
    for each in SIDES:
        grimoire = settings["setup"][each]["grimoire"]
        if each == side or code in grimoire:
            grimoire[code] = {key: card[key] for key in ("name", "movement", "cost", "limit")}
    game.use_settings(settings)
    if _judge_again(game, code) or is_corrected:
        game.revision += 1
    # Unnamed: it is secret until it lands.
    game.append(CARD, {}, {"text": f"A card is entered for {side.capitalize()}."}, is_aside=True)
    return card


def _read_card(typed: Mapping[str, str], cards: Mapping[str, Json]) -> Json:
    code, name, movement = (typed.get(key, "").strip() for key in ("code", "name", "movement"))
    code, problems = code.upper(), {}
    known = cards.get(code, {})
    if not CODE.fullmatch(code):
        problems["code"] = "The code is the 2 to 4 letters under the card's name."
    elif known.get("rarity") == "common":
        problems["code"] = f"{code} is the {known['name']}, which is common and in every hand."
    if problem := line_problem(name, LONGEST_NAME):
        problems["name"] = problem
    try:
        rules.Movement.parse(movement)
    except rules.MovementError as error:
        problems["movement"] = f"The shorthand cannot be read: {error}. Capitals matter."
    numbers = {}
    for field, least in (("cost", 0), ("limit", 1)):
        text = typed.get(field, "").strip()
        numbers[field] = int(text) if text.isdecimal() and len(text) < 9 else -1
        if not least <= numbers[field] <= LARGEST_NUMBER:
            problems[field] = f"The {field} is a whole number from {least} to {LARGEST_NUMBER}."
    if problems:
        raise Invalid({field: [problem] for field, problem in problems.items()})
    used = {each["icon"] for each in cards.values()}
    icon = known.get("icon") or next((each for each in ICONS if each not in used), ICONS[0])
    unprinted = {"type": "entered from its card", "rarity": "", "icon": icon, "flavour": ""}
    return {"code": code, "name": name or code, "movement": movement, **numbers, **unprinted}


def _judge_again(game: PhoneBoard, code: str) -> bool:
    """Judge what the card bears on, and return whether any verdict changed.

    That is all since it reached the board, or else the last action: a new summon may lift a mate.
    """
    standing = game.log.standing
    first = len(standing) - 1
    for index, step in enumerate(standing):
        if any(code in codes for codes in shown_by([step]).values()):
            first = index
            break
    first, is_changed = max(first, 1), False
    trial = Board(game.id, game.settings, Steps(standing[:first]))
    for step in standing[first:]:
        try:
            effects = json.dumps(_redone(trial, step).snapshot.to_json())
        except Illegal as refusal:
            message = f"With that card, “{step.text}” is illegal, so take it back first."
            raise Illegal(refusal.code, f"{message} {refusal.message}") from refusal
        judged = replace(step, raw_effects=effects, text=json.loads(effects)["text"])
        trial.log.take_in(judged)
        game.log.actions[step.number] = judged
        is_changed |= judged.effects != step.effects
    game.log = Steps(game.log.actions)
    return is_changed


def _redone(game: Board, step: Step) -> changes.Change:
    if step.kind == PLAY:
        return changes.play(game, step.data["action"], tuple(SIDES))
    if step.kind == POSITION:
        return changes.set_position(game, step.data["position"])
    assert step.kind == RESULT
    return changes.result(game, step.effects["text"], step.data["status"], step.data["winner"])
