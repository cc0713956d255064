"""Carrying out the plan for a roster, through the services that the pages call."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any, TypeVar

from larp.base.bulk import RowsRefused, by_row
from larp.base.progress import report_progress
from larp.base.refusals import Invalid, Refusal
from larp.base.transactions import writing
from larp.campaign.campaigns.models import AuditRecord, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.cabals import create_cabal, update_cabal
from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import edit_characters, enrol_characters
from larp.campaign.fields.definitions import create_field, update_field
from larp.campaign.fields.models import Field
from larp.campaign.fields.values import fill_in
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.learning.services import grant_all, withdraw_all
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.stocks import give_items, recharge, take_away
from larp.campaign.ledger.totals import NewTotal, set_totals
from larp.campaign.people.members import add_players, edit_players
from larp.campaign.skills.services import give_all, lower_all
from larp.campaign.spreadsheets.memory import remember
from larp.campaign.spreadsheets.models import RememberedMatch
from larp.campaign.spreadsheets.plans import BadRows
from larp.campaign.spreadsheets.roster.changes import SOURCE, Change, Person, RosterPlan
from larp.campaign.spreadsheets.roster.columns import Sureness
from larp.campaign.spreadsheets.roster.file import Roster
from larp.campaign.spreadsheets.roster.plan import plan_import
from larp.campaign.spreadsheets.roster.questions import CREATE
from larp.campaign.spreadsheets.roster.targets import NOWHERE

T = TypeVar("T")


@writing()
def import_roster(
    viewer: Viewer, roster: Roster, *, allow_losses: bool = False, previewed: str | None = None
) -> AuditRecord:
    """Save every row or none. `previewed` is the fingerprint of the plan that was agreed to."""
    plan = plan_import(viewer, roster)
    plan.require_agreement(previewed, allow_losses=allow_losses)
    steps = _Saver(viewer, plan).steps()
    for done, (doing, step) in enumerate(steps.items()):
        report_progress(done, len(steps), doing)
        try:
            step()
        except RowsRefused as refusal:
            errors = defaultdict(list)
            for key, reason in refusal.by_key.items():
                errors[_row_of(key)].append(reason)
            raise BadRows(dict(sorted(errors.items()))) from refusal
    return AuditRecord.objects.create(
        campaign=viewer.campaign,
        actor=viewer.member,
        action="roster.imported",
        summary=f"Imported a roster: {plan.summary}",
    )


def _row_of(key: Change | Person | tuple[Change, object]) -> int:
    if isinstance(key, Person):
        return key.first_row
    return key.row if isinstance(key, Change) else key[0].row


class _Saver:
    def __init__(self, viewer: Viewer, plan: RosterPlan) -> None:
        self._viewer, self._plan, self._changes = viewer, plan, plan.changes
        # What stands for each draft: by its uuid, or for a pool by its key.
        self._made: dict[object, Any] = {}
        self._members: dict[Person, Member] = {}
        self._characters: dict[Change, Character] = {}

    def steps(self) -> dict[str, Callable[[], None]]:
        """Totals come after skills, since a refund changes them."""
        return {
            "Adding what the campaign lacks": self._define,
            "Saving players": self._save_players,
            "Taking away what is no longer listed": self._withdraw,
            "Saving characters": self._save_characters,
            "Filling in fields": self._fill_in,
            "Giving skills": self._give_skills,
            "Granting what was learned": self._grant,
            "Setting totals": self._set_totals,
            "Giving items": self._save_items,
            "Remembering your choices": self._remember,
        }

    def _define(self) -> None:
        viewer, made = self._viewer, self._made
        choices = {field.uuid: names for field, names in self._plan.new_choices}
        for target in self._plan.columns.used:
            field, pool = target.field, target.pool
            try:
                if pool and target.is_new:
                    made[pool.key] = add_pool(viewer, pool.name, pool.kind)
                elif field and target.is_new:
                    names = ("name", "kind", "belongs_to", "is_private", "seen_by")
                    settings = {name: getattr(field, name) for name in names}
                    settings["new_choices"] = choices.get(field.uuid, [])
                    made[field.uuid] = create_field(viewer, settings)
                elif field and field.uuid in choices:
                    new = {"new_choices": choices[field.uuid]}
                    made[field.uuid] = update_field(viewer, field, new)
            except Refusal as refusal:
                reasons = [reason for each in refusal.fields.values() for reason in each]
                message = f"{target.heading}: {' '.join(reasons) or refusal.message}"
                raise Refusal(refusal.code, f"Nothing was saved. {message}") from refusal
        for thing in self._plan.new_things:
            values = {name: getattr(thing, name) for name in thing.CARD}
            made[thing.uuid] = create_ability(viewer, type(thing), values, SOURCE)
        for cabal in self._plan.cabals:
            if cabal.pk:
                update_cabal(viewer, cabal, {"is_secret": cabal.is_secret})
            else:
                made[cabal.uuid] = create_cabal(viewer, cabal.name, cabal.is_secret)

    def _save_players(self) -> None:
        people = self._plan.people
        edit_players(self._viewer, {x: (x.member, x.changes) for x in people if x.member})
        new = {
            x: {"name": x.name, "is_namesake": True, **x.changes} for x in people if not x.member
        }
        self._members = add_players(self._viewer, new)

    def _withdraw(self) -> None:
        old = [(each, each.character) for each in self._changes if each.character]
        lower_all(self._viewer, {x: (who, dict(x.lowered)) for x, who in old if x.lowered})
        withdraw_all(self._viewer, {x: (who, x.withdrawn) for x, who in old if x.withdrawn})

    def _save_characters(self) -> None:
        edits, new = {}, {}
        for change in self._changes:
            details = dict(change.details)
            if details.get("cabal"):
                details["cabal"] = self._saved(details["cabal"])
            if "player" in details or not change.character:
                details["player"] = self._member(change.person)
            if change.character:
                self._characters[change] = change.character
                if details:
                    edits[change] = change.character, details
            elif change.name:
                new[change] = details | {"name": change.name, "totals": self._totals(change.totals)}
        self._characters |= edit_characters(self._viewer, edits)
        self._characters |= enrol_characters(self._viewer, new)

    def _fill_in(self) -> None:
        rows: dict[tuple[Change, str], tuple[Field, Any, object]] = {}
        for change in self._changes:
            for draft, value in change.values:
                field = self._made.get(draft.uuid, draft)
                if isinstance(value, list):
                    value = [str(each.uuid) for each in field.options if each.name in value]
                is_own = field.belongs_to == Field.BelongsTo.CHARACTER
                holder = self._characters[change] if is_own else self._member(change.person)
                rows[change, field.name] = field, holder, value
        fill_in(self._viewer, rows)

    def _give_skills(self) -> None:
        for rows, tell in self._gifts(lambda x: {self._saved(each): n for each, n in x.raised}):
            # A roster's totals include what its skills have given already.
            give_all(self._viewer, rows, SOURCE, raise_pools=False, tell=tell)

    def _grant(self) -> None:
        for rows, tell in self._gifts(lambda change: list(map(self._saved, change.granted))):
            grant_all(self._viewer, rows, SOURCE, tell=tell)

    def _set_totals(self) -> None:
        totals = {}
        for change, who in self._characters.items():
            wanted = (change.kept_totals if change.lowered else {}) | change.totals
            for key, total in self._totals(wanted).items() if change.character else ():
                totals[change, key] = NewTotal(who, key, total)
        try:
            set_totals(self._viewer, list(totals.values()), SOURCE)
        except Invalid as refusal:
            reasons = {key: refusal.fields.get(each.key) for key, each in totals.items()}
            refusals = {key: Invalid({"total": each}) for key, each in reasons.items() if each}
            raise RowsRefused(refusals) from refusal

    def _save_items(self) -> None:
        def correct(change: Change) -> None:
            for stock in change.taken:
                take_away(self._viewer, stock)
            for stock, amount in change.recounted:
                recharge(self._viewer, stock, amount, SOURCE)

        by_row({each: each for each in self._characters}, correct)
        for rows, tell in self._gifts(lambda change: list(map(asdict, change.given))):
            give_items(self._viewer, rows, tell=tell)

    def _gifts(
        self, gift_of: Callable[[Change], T]
    ) -> Iterator[tuple[dict[Change, tuple[Character, T]], bool]]:
        """The rows for a service, and whether to tell them: nothing is news to a new character."""
        for is_new in (True, False):
            those = (each for each in self._characters.items() if each[0].is_new is is_new)
            if rows := {change: (who, gift) for change, who in those if (gift := gift_of(change))}:
                yield rows, not is_new

    def _remember(self) -> None:
        columns = {}
        for column in self._plan.columns.all:
            if (target := column.target) and target.field and target.is_new:
                columns[column.heading] = f"field:{self._saved(target.field).uuid}"
            elif target and target.pool and target.is_new:
                columns[column.heading] = f"pool:{self._made[target.pool.key].key}"
            elif column.sureness is Sureness.CHOSEN:
                columns[column.heading] = target.key if target else NOWHERE
        questions = [each for each in self._plan.questions if each.is_remembered]
        words = {each.key: each.answer for each in questions if each.answer != CREATE}
        remember(self._viewer.campaign, RememberedMatch.Kind.COLUMN, columns)
        remember(self._viewer.campaign, RememberedMatch.Kind.WORD, words)

    def _saved(self, row: Any) -> Any:
        return row if row.pk else self._made[row.uuid]

    def _member(self, person: Person | None) -> Member | None:
        return (person.member or self._members[person]) if person else None

    def _totals(self, totals: dict[str, int]) -> dict[str, int]:
        return {self._made[k].key if k in self._made else k: n for k, n in totals.items()}
