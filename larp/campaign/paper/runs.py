"""Print runs. Starting one notes its papers as printed, and the browser does the rest."""

from collections.abc import Callable, Collection, Sequence
from uuid import UUID

from django.db.models import QuerySet

from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.desk.access import require_no_duel
from larp.campaign.desk.successions import active_characters_of
from larp.campaign.events.services import event_at_hand
from larp.campaign.paper.folders import Folder, Standing, expected_ids, folders_for, folders_of_run
from larp.campaign.paper.models import Printout, PrintRun
from larp.campaign.paper.papers import BADGE, CARD, COMMON, CUTOUT, SLIP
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


@writing()
def print_pack(
    viewer: Viewer, event: Event, part: str | None = None, *, everyone: bool = False
) -> PrintRun:
    """Print the whole event pack or one of its PARTS, for those expected or for `everyone`."""
    if part is not None and part not in PARTS:
        raise Invalid.field("part", f"Choose one of {', '.join(PARTS)}.")
    parts = [part] if part else list(PARTS)
    extras = [each for each in parts if each in _FOR_EVERYONE]
    return _start(
        viewer,
        event,
        PARTS[part] if part else "Event pack",
        lambda _, standing: standing.paper.kind in parts,
        extras=[*extras, WHOLE_ROSTER] if everyone and ROSTER in extras else extras,
        only=None if everyone else expected_ids(event),
    )


@writing()
def print_changes(viewer: Viewer, event: Event, *, everyone: bool = False) -> PrintRun:
    return _start(
        viewer,
        event,
        "Changed papers",
        lambda _, standing: not standing.is_current,
        extras=[COMMON] if outdated_commons(viewer) else [],
        only=None if everyone else expected_ids(event),
    )


@writing()
def print_swaps(viewer: Viewer, event: Event) -> PrintRun:
    """Print the new cards that the swap list still lacks, and no others."""
    due = {(each.character, each.key) for each in swaps_for(viewer) if each.needs_printing}
    return _start(
        viewer,
        event,
        "Cards to swap",
        lambda character, standing: (character, standing.paper.key) in due,
        extras=[COMMON] if outdated_commons(viewer) else [],
        only={str(character.uuid) for character, _ in due},
    )


@writing()
def reprint(viewer: Viewer, event: Event, character: Character, papers: Sequence[str]) -> PrintRun:
    """Print some of one character's papers again, by their keys."""
    return _start(
        viewer,
        event,
        f"Papers of {character}",
        lambda _, standing: standing.paper.key in papers,
        only=[str(character.uuid)],
    )


@writing()
def print_slip(viewer: Viewer, member: Member) -> PrintRun:
    """Print one player's sign-in slip, for the event at hand."""
    require_no_duel(viewer, member)
    event, active = event_at_hand(viewer), active_characters_of(member)
    if event is None or not active:
        raise Conflict("nothing_to_print", "A slip needs an event, and an active character.")
    return _start(
        viewer,
        event,
        f"Slip of {member}",
        lambda _, standing: standing.paper.kind == SLIP,
        only=[str(each.uuid) for each in active],
    )


def _start(
    viewer: Viewer,
    event: Event,
    title: str,
    is_wanted: Callable[[Character, Standing], bool],
    extras: Sequence[str] = (),
    only: Collection[str] | None = None,
) -> PrintRun:
    folders = folders_for(viewer, event, only)
    chosen = {
        str(folder.character.uuid): wanted
        for folder in folders
        if (wanted := [s.paper.key for s in folder.standings if is_wanted(folder.character, s)])
    }
    if not chosen and not extras:
        raise Conflict("nothing_to_print", "There is nothing of that to print.")
    for folder in folders:
        player = folder.character.player
        if player and SLIP in chosen.get(str(folder.character.uuid), ()):
            keys.issue_link(viewer, player)
    # Read again, since a slip's fingerprint is of its link.
    _note_printed(folders_of_run(viewer, event, list(chosen)), chosen)
    run = PrintRun.objects.create(
        event=event, title=title, parts=list(extras), papers=chosen, made_by=viewer.member
    )
    viewer.audit("papers.printed", run, f"Printed for {event}: {title}")
    return run


def _note_printed(folders: Sequence[Folder], chosen: dict[str, list[str]]) -> None:
    wanted = {each.character: chosen.get(str(each.character.uuid), []) for each in folders}
    # One slip serves all of a player's characters.
    with_slips = {character.player_id for character in wanted if SLIP in wanted[character]}
    Printout.objects.bulk_create(
        [
            Printout(character=folder.character, key=paper.key, fingerprint=paper.fingerprint)
            for folder in folders
            for paper in folder.papers
            if paper.key in wanted[folder.character]
            or (paper.kind == SLIP and folder.character.player_id in with_slips)
        ],
        update_conflicts=True,
        unique_fields=["character", "key"],
        update_fields=["fingerprint", "printed_at"],
    )
