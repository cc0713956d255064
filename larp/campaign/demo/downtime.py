"""The demo's downtime: slots from the last event, released answers, a project and a queue."""

from typing import Any

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.downtime import projects
from larp.campaign.downtime.answers import answer_bga, release_answers
from larp.campaign.downtime.assignments import assign_bgas
from larp.campaign.downtime.bgas import mark_read, write_bga
from larp.campaign.downtime.effects.services import add_effect
from larp.campaign.downtime.models import Bga
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.formulas.models import Formula

_LEAPER = {
    "name": "Fen Strider",
    "movement": "C",
    "type": "beast",
    "icon": "cricket",
    "flavour": "It crosses the marsh in three steps, and never wets a foot.",
}


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    cast = {each.name.split()[0]: each for each in staff.campaign.characters.all()}
    formulas = {each.code: each for each in staff.campaign.formulas.all()}
    ysolde, wren, tamsin, teodor = (cast[n] for n in ("Ysolde", "Wren", "Tamsin", "Teodor"))
    for character in (ysolde, wren, tamsin, teodor):
        grant_slots(staff, character, 5 if character == ysolde else 3)

    sphinx = projects.start_project(crew[Role.PLAYER], ysolde, proposal=_riddler(formulas["SPH"]))
    projects.shape_project(staff, sphinx, {"subject": formulas["SPH"], "length": 4})
    projects.invite(crew[Role.PLAYER], sphinx, teodor)
    projects.set_consent(_player(teodor), sphinx, teodor, agrees=True)
    study = _send(ysolde, "research", "I copy out Mother Pell's riddles.", project=sphinx)
    answer_bga(staff, study, {"verdict": "accepted", "answer": "Each one is a step of a binding."})
    question = _send(ysolde, "lore", "Who lit the ninth lantern, and why was it put out?")
    answer = "The chandlers' rolls name eight lamplighters. A ninth name has been scraped away."
    answer_bga(staff, question, {"verdict": "accepted", "answer": answer, "notes": "Her mentor."})
    silver = staff.campaign.pools.get(key="silver")
    brewing = _send(teodor, "craft", "Two healing draughts, from the marsh herbs that I dried.")
    answer = "They come out clear. Collect them at the desk, and pay for the glass."
    answer_bga(staff, brewing, {"verdict": "accepted", "answer": answer})
    draughts = {"item": "Healing draught", "description": "Closes one wound.", "amount": 2}
    add_effect(staff, brewing, draughts, at_desk=True)
    add_effect(staff, brewing, {"pool": silver, "amount": -10}, at_desk=True)
    release_answers(staff)
    mark_read(crew[Role.PLAYER], study)
    projects.add_find(staff, sphinx, teodor, "A clay tablet from the Hollow Stair")

    strider = projects.start_project(_player(wren), wren, proposal=_LEAPER)
    _send(
        wren, "research", "I watch the herons at dawn, and measure their stride.", project=strider
    )
    _send(tamsin, "teach", "Over the winter, for a favour.", partner=wren, subject=formulas["CAT"])
    _send(wren, "learn", "Whatever Tamsin will show me.", partner=tamsin)
    bribe = _send(
        tamsin, "plot", "I bribe the ferryman to say who crosses to the salt pans by night."
    )
    lantern = _send(teodor, "craft", "A shuttered lantern, from the brass that we dug up.")
    answer_bga(staff, lantern, {"verdict": "accepted", "answer": "Collect it at the desk."})
    add_effect(staff, lantern, {"item": "Shuttered lantern"}, at_desk=True)
    assign_bgas(staff, [bribe.uuid, lantern.uuid], staff.member)


def _riddler(sphinx: Formula) -> dict[str, str]:
    """A proposal that staff find to be a formula that exists."""
    return {"name": "The Riddler", "movement": sphinx.movement, "icon": sphinx.icon}


def _player(character: Character) -> Viewer:
    assert character.player is not None
    return Viewer.of(character.player)


def _send(character: Character, kind: str, text: str, **more: Any) -> Bga:
    return write_bga(_player(character), character, {"kind": kind, "text": text, **more})
