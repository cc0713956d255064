"""Cards with a `{field}` in place of each text, which `static/js/duels/card.js` fills in."""


def _blank(*fields: str) -> dict[str, str]:
    return {"icon": "pawn", "movement": "W"} | {field: f"{{{field}}}" for field in fields}


BLANK_CARDS = {
    "summon": _blank("name", "words", "code", "rarity", "type", "cost", "limit", "flavour"),
    "starter": _blank("name", "words"),
}
