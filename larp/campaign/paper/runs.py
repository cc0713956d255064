"""Print runs. Starting one notes its papers as printed, and the browser does the rest.

Each way to start one takes its own `operation_id`, since it reads far more than it writes, and
takes the write lock only at the end.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from larp.base.bulk import upsert_all
from larp.base.operations import once
from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.desk.access import require_no_duel
from larp.campaign.desk.successions import active_characters_of
from larp.campaign.events.services import event_at_hand
from larp.campaign.paper.folders import Standing, active_characters, expected_ids, folders_for
from larp.campaign.paper.models import Printout, PrintRun
from larp.campaign.paper.papers import BADGE, CARD, COMMON, CUTOUT, SLIP, Paper, slip_of
from larp.campaign.paper.swaps import outdated_commons, swaps_for
from larp.campaign.people import keys

ROSTER, SCORES = "roster", "scores"
# Beside ROSTER in a run: it also lists those who are not coming.
WHOLE_ROSTER = "whole roster"
# In the order of printing. The private slips come last, to be lifted off the pile.
PARTS = {
    ROSTER: "Roster",
    CARD: "Character cards",
    CUTOUT: "Cards for what each has learned",
    COMMON: "Cards for what is common",
    BADGE: "Badges",
    SCORES: "Duel score sheets",
    SLIP: "Sign-in slips",
}
_FOR_EVERYONE = (ROSTER, COMMON, SCORES)


def visible_runs(viewer: Viewer) -> QuerySet[PrintRun]:
    viewer.require(Role.STAFF)
    return PrintRun.objects.filter(event__campaign=viewer.campaign).select_related(
        "event__campaign", "made_by"
    )


def get_run(viewer: Viewer, run_id: UUID) -> PrintRun:
    run = visible_runs(viewer).filter(uuid=run_id).first()
    if run is None:
        raise NotFound("print run")
    return run


def print_pack(
    viewer: Viewer,
    event: Event,
    part: str | None = None,
    *,
    everyone: bool = False,
    operation_id: UUID | None = None,
) -> PrintRun:
    """Print the whole event pack or one of its PARTS, for those expected or for `everyone`."""
    if part is not None and part not in PARTS:
        raise Invalid.field("part", f"Choose one of {', '.join(PARTS)}.")
    parts = [part] if part else list(PARTS)
    extras = [each for each in parts if each in _FOR_EVERYONE]
    return _print(
        viewer,
        operation_id,
        event,
        PARTS[part] if part else "Event pack",
        lambda _, standing: standing.paper.kind in parts,
        extras=[*extras, WHOLE_ROSTER] if everyone and ROSTER in extras else extras,
        only=None if everyone else expected_ids(event),
        choice=everyone,
    )


def print_changes(
    viewer: Viewer, event: Event, *, everyone: bool = False, operation_id: UUID | None = None
) -> PrintRun:
    return _print(
        viewer,
        operation_id,
        event,
        "Changed papers",
        lambda _, standing: not standing.is_current,
        extras=[COMMON] if outdated_commons(viewer) else [],
        only=None if everyone else expected_ids(event),
        choice=everyone,
    )


def print_swaps(viewer: Viewer, event: Event, *, operation_id: UUID | None = None) -> PrintRun:
    """Print the new cards that the swap list still lacks, and no others."""
    due = {(each.character, each.key) for each in swaps_for(viewer) if each.needs_printing}
    return _print(
        viewer,
        operation_id,
        event,
        "Cards to swap",
        lambda character, standing: (character, standing.paper.key) in due,
        extras=[COMMON] if outdated_commons(viewer) else [],
        only={str(character.uuid) for character, _ in due},
    )


def reprint(
    viewer: Viewer,
    event: Event,
    character: Character,
    papers: Sequence[str],
    *,
    operation_id: UUID | None = None,
) -> PrintRun:
    """Print some of one character's papers again, by their keys."""
    return _print(
        viewer,
        operation_id,
        event,
        f"Papers of {character}",
        lambda _, standing: standing.paper.key in papers,
        only=[str(character.uuid)],
        choice=(str(character.uuid), sorted(papers)),
    )


def print_slip(viewer: Viewer, member: Member, *, operation_id: UUID | None = None) -> PrintRun:
    """Print one player's sign-in slip, for the event at hand."""
    require_no_duel(viewer, member)
    event, active = event_at_hand(viewer), active_characters_of(member)
    if event is None or not active:
        raise Conflict("nothing_to_print", "A slip needs an event, and an active character.")
    return _print(
        viewer,
        operation_id,
        event,
        f"Slip of {member}",
        lambda _, standing: standing.paper.kind == SLIP,
        only=[str(each.uuid) for each in active],
        choice=member.uuid,
    )


@dataclass(frozen=True)
class _Order:
    """What a run will hold. It is worked out before the write lock is taken.

    A paper that changes meanwhile is noted as it was, and so is listed as changed since printed.
    """

    event: Event
    title: str
    # What was ticked, beyond what the title says.
    choice: object
    extras: Sequence[str]
    # As `PrintRun.papers`.
    papers: dict[str, list[str]]
    printouts: list[Printout]
    # The active characters of each player who gets a slip, since one slip serves them all.
    slips: dict[Member, list[int]]

    def __str__(self) -> str:
        # Part of an operation's fingerprint. A second tap may find less that needs printing.
        return f"{self.title} for {self.event.pk}: {self.choice}"


def _print(
    viewer: Viewer,
    operation_id: UUID | None,
    event: Event,
    title: str,
    is_wanted: Callable[[Character, Standing], bool],
    extras: Sequence[str] = (),
    only: Collection[str] | None = None,
    choice: object = None,
) -> PrintRun:
    now = timezone.now()
    order = _Order(event, title, choice, extras, papers={}, printouts=[], slips={})
    for folder in folders_for(viewer, event, only):
        character = folder.character
        wanted = [each.paper for each in folder.standings if is_wanted(character, each)]
        if wanted:
            order.papers[str(character.uuid)] = [paper.key for paper in wanted]
        for paper in wanted:
            if paper.kind == SLIP and character.player:
                order.slips[character.player] = []
            else:
                order.printouts.append(_printout(character.pk, paper, now))
    players = {player.pk: player for player in order.slips}
    sharing = active_characters(viewer).filter(player__in=players)
    for player, pk in sharing.values_list("player", "pk"):
        order.slips[players[player]].append(pk)
    return once(operation_id, _start, viewer, order)


@writing()
def _start(viewer: Viewer, order: _Order) -> PrintRun:
    if not order.papers and not order.extras:
        raise Conflict("nothing_to_print", "There is nothing of that to print.")
    event, links = order.event, keys.issue_links(viewer, order.slips)
    now = timezone.now()
    slips = [
        _printout(pk, slip_of(event, links[player.pk]), now)
        for player, characters in order.slips.items()
        for pk in characters
    ]
    upsert_all([*order.printouts, *slips], ["character", "key"], ["fingerprint", "printed_at"])
    run = PrintRun.objects.create(
        event=event,
        title=order.title,
        parts=list(order.extras),
        papers=order.papers,
        made_by=viewer.member,
    )
    viewer.audit("papers.printed", run, f"Printed for {event}: {order.title}")
    return run


def _printout(character_pk: int, paper: Paper, now: datetime) -> Printout:
    return Printout(
        character_id=character_pk, key=paper.key, fingerprint=paper.fingerprint, printed_at=now
    )
