"""The log, read as a story."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from larp.base.bidi import isolated
from larp.base.tabletop.display import Face, Line
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.log import Log
from larp.campaign.matches.models import Action
from larp.campaign.matches.steps import Step
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.queries import get_scene, require_referee
from larp.scenes.scenes.steps import SAY, lines_in


@dataclass(frozen=True)
class Passage:
    """What one step told."""

    number: int
    kind: str
    lines: Sequence[Line]
    # Of narration. Empty when it is the referee's own.
    speaker: str
    actor: str
    at: datetime
    dice_were_typed: bool
    is_undone: bool = False

    @classmethod
    def of(cls, step: Step, *, is_undone: bool = False) -> "Passage":
        effects = step.effects
        return cls(
            step.number,
            step.kind,
            lines_in(effects),
            effects.get("speaker", ""),
            step.actor_name,
            step.at,
            effects.get("typed", False),
            is_undone,
        )

    @property
    def is_narration(self) -> bool:
        return self.kind == SAY


def story_of(viewer: Viewer, scene: Scene, *, with_undone: bool = False) -> list[Passage]:
    scene = get_scene(viewer, scene.uuid)
    log = Log(scene)
    if not with_undone:
        return told(log)
    # What was undone may be a surprise that came out too soon.
    require_referee(viewer, scene)
    standing = set(log.standing)
    return [
        Passage.of(step, is_undone=step not in standing)
        for step in log.actions
        if step.kind != Action.UNDO
    ]


def told(log: Log, last: int | None = None) -> list[Passage]:
    """The steps that stand, or the `last` so many of them."""
    first = 0 if last is None else max(0, len(log.standing) - last)
    return [Passage.of(step) for step in log.standing[first:]]


def story_text(viewer: Viewer, scene: Scene) -> str:
    scene = get_scene(viewer, scene.uuid)
    day = scene.started_at.astimezone(ZoneInfo(viewer.campaign.time_zone))
    heading = [scene.title, f"{scene.system_name}, {day.day} {day:%B %Y}"]
    if scene.cast:
        heading.append(f"With {', '.join(map(isolated, scene.cast))}")
    passages = ("\n".join(_in_words(passage)) for passage in told(Log(scene)))
    return "\n\n".join(["\n".join(heading), *filter(None, passages)]) + "\n"


def story_file(viewer: Viewer, scene: Scene) -> HttpResponse:
    """The story as a download, for the page and the API."""
    name = f"{slugify(scene.title, allow_unicode=True) or 'scene'}.txt"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(story_text(viewer, scene), "text/plain; charset=utf-8", headers=headers)


def _in_words(passage: Passage) -> Iterator[str]:
    for line in passage.lines:
        text = f"== {line.text} ==" if line.tone == "heading" else line.text
        yield f"{passage.speaker or 'Referee'}: {text}" if passage.is_narration else text
        if line.dice:
            yield f"    Dice: {', '.join(map(_die_in_words, line.dice))}"
        if line.arithmetic:
            yield f"    {line.arithmetic}"
    if passage.dice_were_typed:
        yield f"    Real dice, typed in by {passage.actor}."


def _die_in_words(die: Face) -> str:
    size = f"d{die.sides}" if die.face is None else f"{die.face} on d{die.sides}"
    notes = ", ".join(filter(None, [die.label, "" if die.use == "plain" else die.use]))
    return f"{size} ({notes})" if notes else size
