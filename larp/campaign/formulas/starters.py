"""The formulas that a new campaign begins with. Reading them needs no Django."""

import tomllib
from importlib import resources
from typing import Any


def starter_cards() -> list[dict[str, Any]]:
    text = (
        resources.files("larp.campaign.formulas")
        .joinpath("starters.toml")
        .read_text(encoding="utf-8")
    )
    return list(tomllib.loads(text)["formula"])
