"""The demo's own fields: a few for characters, a private alert, and a change to approve."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

from larp.base.edits import Edit
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import kinds
from larp.campaign.fields.definitions import create_field
from larp.campaign.fields.models import Field, Holder
from larp.campaign.fields.privacy import set_email, set_reader
from larp.campaign.fields.values import Cell, change_values

_STORY = {"group": "Background", "seen_by": "player"}
_WELFARE = {"group": "Welfare", "belongs_to": "player", "seen_by": "player", "changed_by": "player"}
_FIELDS: dict[str, dict[str, Any]] = {
    "Race": _STORY
    | {"kind": "choice", "seen_by": "referees", "on_card": True}
    | {"new_choices": ["Human", "Elf", "Dwarf", "Fenfolk"]},
    "Homeland": _STORY | {"changed_by": "approval", "on_card": True},
    "Languages": _STORY
    | {"kind": "choices", "new_choices": ["Trade", "Old Ammer", "Fen cant", "Salt signs"]},
    "Age": _STORY | {"kind": "number", "changed_by": "player"},
    "Life story": _STORY | {"kind": "long_text", "changed_by": "approval"},
    "Plot hook": {"group": "Plot"},
    "Allergies": _WELFARE
    | {"is_private": True, "at_desk": "alert", "hint": "Leave this empty if you have none."},
    "Emergency contact": _WELFARE | {"is_private": True},
    "Happy to be photographed": _WELFARE | {"kind": "yes_no", "at_desk": "shown"},
    "Member until": _WELFARE | {"kind": "date", "changed_by": "staff", "at_desk": "shown"},
}
# Dealt out to the characters in turn.
_DEALT = {
    "Race": ["Human", "Elf", "Fenfolk", "Human", "Dwarf"],
    "Homeland": ["Ammerlode", "Tallow Fen", "The Salt Coast"],
    "Languages": ["Trade", "Trade, Old Ammer", "Fen cant", "Trade, Salt signs"],
    "Age": ["34", "112", "19", "47", "63", "28", "41"],
}


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    organiser, player = crew[Role.ORGANISER], crew[Role.PLAYER]
    # The demo's member of staff is left unnamed, to show what the desk tells the others.
    set_reader(organiser, organiser.member, True)
    fields = {name: create_field(organiser, {"name": name} | _FIELDS[name]) for name in _FIELDS}
    dealt = {name: cycle(texts) for name, texts in _DEALT.items()}
    for character in organiser.campaign.characters.order_by("id"):
        _fill(organiser, fields, character, {name: next(texts) for name, texts in dealt.items()})
    star = player.member.characters.earliest("id")
    _fill(organiser, fields, star, {"Plot hook": "The Lamplighter knows her true name."})
    _fill(
        organiser, fields, player.member, {"Member until": f"{organiser.campaign.today.year}-12-31"}
    )
    welfare = {"Allergies": "Nut", "Emergency contact": "Jess, 07700 900123"}
    _fill(player, fields, player.member, welfare | {"Happy to be photographed": "Yes"})
    _fill(player, fields, star, {"Homeland": "The drowned quarter of Ammerlode"})
    set_email(player, player.member, {"email": "robin@example.org"})


def _fill(
    viewer: Viewer, fields: Mapping[str, Field], holder: Holder, texts: Mapping[str, str]
) -> None:
    given = {
        name: kinds.from_words(fields[name], text) if fields[name].has_choices else text
        for name, text in texts.items()
    }
    change_values(viewer, {name: Cell(fields[name], holder) for name in texts}, Edit(given))
