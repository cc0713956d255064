"""Comparing a roster with the campaign. It writes nothing, and takes no lock."""

import re
from collections.abc import Sequence

from larp.base.progress import with_progress
from larp.base.refusals import Conflict
from larp.base.tables import quote
from larp.base.words import listed
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.access import is_reader, whom_to_ask
from larp.campaign.fields.models import Field
from larp.campaign.learning.catalogue import require_room
from larp.campaign.spreadsheets.roster.changes import Change, RosterPlan
from larp.campaign.spreadsheets.roster.columns import Columns
from larp.campaign.spreadsheets.roster.details import DetailComparer
from larp.campaign.spreadsheets.roster.fields import FieldComparer
from larp.campaign.spreadsheets.roster.file import Roster
from larp.campaign.spreadsheets.roster.items import ItemComparer
from larp.campaign.spreadsheets.roster.learning import LearningComparer
from larp.campaign.spreadsheets.roster.people import Identifier
from larp.campaign.spreadsheets.roster.questions import Interview
from larp.campaign.spreadsheets.roster.rows import RowReader
from larp.campaign.spreadsheets.roster.targets import LEARNED, Target
from larp.campaign.spreadsheets.roster.totals import TotalComparer
from larp.campaign.spreadsheets.roster.words import is_nothing
from larp.campaign.spreadsheets.standing import Standing

_OF_PLAYERS = ("player", "player id", "email", "character")
# What a spreadsheet fills in by itself.
_UNSET = re.compile("0|no?|false", re.IGNORECASE)


def plan_import(viewer: Viewer, roster: Roster) -> RosterPlan:
    standing = Standing(viewer)
    columns = Columns(viewer, roster.grid, roster.options)
    plan = RosterPlan(columns=columns)
    if unread := columns.unread:
        names = ", ".join(quote(each.heading) for each in unread)
        plan.notices.append(f"These columns are not read: {names}.")
    plan.notices += roster.grid.notices
    if plan.problems:
        return plan

    interview, has_players = Interview(viewer, roster.options), bool(columns.of("player"))
    reader = RowReader(columns, standing, interview)
    changes = list(reader.read(roster.grid.rows))
    plan.notices += reader.notices
    found = Identifier(standing, interview, has_players=has_players).identify(changes)
    for change in found:
        if not change.name:
            _require_no_sheet(change, columns.used)
    # A row that lacks its name is compared too, so that all its errors are told at once.
    _compare_characters(plan, standing, interview, [x for x in changes if x.name or x.errors])
    _compare_fields(plan, standing, interview, found)

    plan.questions = list(interview.questions.values())
    _gather(plan, changes)
    if plan.added and not has_players:
        plan.notices.append("There is no player column, so new characters will be NPCs.")
    return plan


def _compare_characters(
    plan: RosterPlan, standing: Standing, interview: Interview, changes: Sequence[Change]
) -> None:
    targets, totals = plan.columns.used, TotalComparer(standing, interview)
    details, items = DetailComparer(standing, interview, totals, changes), ItemComparer(standing)
    lists = {
        x.key: LearningComparer(standing, interview, x.key) for x in targets if x.key in LEARNED
    }
    for change in with_progress(changes, len(changes), "Comparing characters"):
        details.compare(change)
        for target in targets:
            if target.key not in change.cells:
                continue
            with change.reading(target.heading):
                if target.pool:
                    totals.compare(change, target, target.pool)
                elif target.key in lists:
                    lists[target.key].compare(change)
                elif target.key == "items":
                    items.compare(change)
    plan.cabals = list(details.cabals.values())
    for column, comparer in lists.items():
        new = list(comparer.vocabulary.created.values())
        plan.new_things += new
        try:
            if new:
                require_room(type(new[0]), len(new) + len(standing.catalogues[LEARNED[column]]))
        except Conflict as refusal:
            plan.problems.append(refusal.message)


def _compare_fields(
    plan: RosterPlan, standing: Standing, interview: Interview, changes: Sequence[Change]
) -> None:
    targets, viewer = plan.columns.used, standing.viewer
    fields = FieldComparer(standing, interview, targets, changes, is_export=plan.columns.is_export)
    private = []
    for target in with_progress(targets, len(targets), "Comparing fields"):
        if target.field:
            fields.compare(target, target.field)
        elif target.key == "email":
            fields.compare_emails(target)
        if target.key == "email" or (target.field and target.field.is_private):
            private.append(quote(target.heading))
    plan.new_choices = fields.new_choices
    if fields.withheld:
        plan.notices.append(
            f"You may not read {listed(map(quote, fields.withheld))}, so for those who are "
            f"already here the file changes nothing there. {whom_to_ask(viewer.campaign)}"
        )
    elif private and not is_reader(viewer):
        plan.notices.append(
            f"Once saved, {listed(private)} will be private, even from you. "
            f"{whom_to_ask(viewer.campaign)}"
        )


def _require_no_sheet(change: Change, targets: Sequence[Target]) -> None:
    """A player with no character has nowhere to keep a character's cells."""
    for target in targets:
        cell = change.cells.get(target.key, "")
        is_theirs = target.key in _OF_PLAYERS or (
            target.field and target.field.belongs_to == Field.BelongsTo.PLAYER
        )
        if not (is_theirs or is_nothing(cell) or _UNSET.fullmatch(cell)):
            message = f"character: this row has {quote(target.heading)}, so it needs a name."
            change.errors.append(message)
            return


def _gather(plan: RosterPlan, changes: Sequence[Change]) -> None:
    people = dict.fromkeys(each.person for each in changes if each.person)
    plan.people = [each for each in people if each.member is None or each.changes]
    for change in changes:
        if change.errors:
            _extend(plan.errors, change.row, change.errors)
            _extend(
                plan.mistakes, change.row, [x for x in change.errors if x not in change.unanswered]
            )
        elif change.is_new or change.differences:
            plan.changes.append(change)
        else:
            plan.unchanged += 1
            if change.warning:
                plan.notices.append(f"Row {change.row}: {change.warning}")


def _extend(errors: dict[int, list[str]], row: int, more: Sequence[str]) -> None:
    if more:
        errors[row] = list(dict.fromkeys([*errors.get(row, ()), *more]))
