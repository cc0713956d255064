"""Carrying out a plan.

It writes in bulk: a service call for each of 20,000 rows would stop every other write for minutes.
So the plan, made under the same lock, is what checks the rules.
"""

from collections.abc import Iterator, Sequence

from larp.base.transactions import writing
from larp.base.validation import name_key
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import AuditRecord, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Cabal, Character
from larp.campaign.characters.succession import pass_on
from larp.campaign.learning.models import Grant
from larp.campaign.learning.services import tell_of_grants, tell_of_withdrawals
from larp.campaign.ledger.models import Entry
from larp.campaign.spreadsheets.plans import Change, RosterPlan
from larp.campaign.spreadsheets.roster_file import Roster
from larp.campaign.spreadsheets.roster_plan import plan_import
from larp.campaign.spreadsheets.roster_pools import entries_for

SOURCE = "From the roster"

_BATCH = 1000
_Saved = Sequence[tuple[Change, Character]]


@writing()
def import_roster(
    viewer: Viewer, roster: Roster, *, allow_losses: bool = False, previewed: str | None = None
) -> AuditRecord:
    """Save every row or none. `previewed` is the fingerprint of the plan that was agreed to."""
    plan = plan_import(viewer, roster)
    plan.require_agreement(previewed, allow_losses=allow_losses)
    saved = _save_characters(viewer, plan)
    Entry.objects.bulk_create(entries_for(viewer, saved, SOURCE), _BATCH)
    _save_formulas(saved)
    known = [(change, character) for change, character in saved if not change.is_new]
    tell_of_grants(viewer, {character: change.granted for change, character in known})
    tell_of_withdrawals(viewer, {character: change.withdrawn for change, character in known})
    _welcome_replacements(viewer, saved)
    AuditRecord.objects.bulk_create(_audit_records(viewer, saved), _BATCH)
    publish(viewer.campaign.pk, EVERYONE)
    record = _record(viewer, "roster.imported", None, f"Imported a roster: {plan.summary}")
    record.save()
    return record


def _save_characters(viewer: Viewer, plan: RosterPlan) -> _Saved:
    campaign = viewer.campaign
    for model, names in ((Member, plan.new_players), (Cabal, plan.new_cabals)):
        rows = [model(campaign=campaign, name=n, name_key=name_key(n)) for n in names.values()]
        model.objects.bulk_create(rows, _BATCH)  # type: ignore[arg-type]  # of that same model
    players = dict(campaign.members.values_list("name", "pk"))
    cabals = dict(campaign.cabals.values_list("name", "pk"))
    saved, added, edited = [], [], []
    for change in plan.changes:
        character = change.character or Character(
            campaign_id=campaign.pk,
            player_id=players.get(change.player),
            name=change.name,
            name_key=name_key(change.name),
        )
        new = {difference.column: difference.new for difference in change.differences}
        character.caster = new.get("caster", character.caster)
        character.staff_notes = new.get("notes", character.staff_notes)
        if "cabal" in new:
            character.cabal_id = cabals.get(new["cabal"])
        saved.append((change, character))
        if change.is_new:
            added.append(character)
        elif new.keys() & {"caster", "notes", "cabal"}:
            edited.append(character)
    Character.objects.bulk_create(added, _BATCH)
    # An upsert, since bulk_update builds a CASE for every value and is many times slower.
    Character.objects.bulk_create(
        edited,
        _BATCH,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["caster", "cabal", "staff_notes"],
    )
    return saved


def _welcome_replacements(viewer: Viewer, saved: _Saved) -> None:
    newcomers = {character.player_id: character for change, character in saved if change.is_new}
    ended = viewer.campaign.characters.exclude(status=Character.Status.ACTIVE)
    for member in viewer.campaign.members.filter(pk__in=ended.values("player")):
        if member.pk in newcomers:
            pass_on(viewer, member, newcomers[member.pk])


def _save_formulas(saved: _Saved) -> None:
    grants = (
        Grant(character_id=character.pk, formula_id=formula.pk, source=SOURCE)
        for change, character in saved
        for formula in change.granted
    )
    Grant.objects.bulk_create(grants, _BATCH)
    losers: dict[int, list[int]] = {}
    for change, character in saved:
        for formula in change.withdrawn:
            losers.setdefault(formula.pk, []).append(character.pk)
    for formula_pk, pks in losers.items():
        for start in range(0, len(pks), _BATCH):
            batch = pks[start : start + _BATCH]
            Grant.objects.filter(formula=formula_pk, character__in=batch).delete()


def _audit_records(viewer: Viewer, saved: _Saved) -> Iterator[AuditRecord]:
    for change, character in saved:
        if change.is_new:
            yield _record(viewer, "character.created", character, f"Imported {character}")
            continue
        if columns := [each.column for each in change.differences if each.column != "formulas"]:
            summary = f"Changed {', '.join(columns)} of {character} by import"
            yield _record(viewer, "character.changed", character, summary)
        for formula in change.granted:
            yield _record(viewer, "formula.granted", character, f"Granted {formula} to {character}")
        for formula in change.withdrawn:
            summary = f"Withdrew {formula} from {character}"
            yield _record(viewer, "formula.withdrawn", character, summary)


def _record(viewer: Viewer, action: str, subject: Character | None, summary: str) -> AuditRecord:
    return AuditRecord(
        campaign_id=viewer.campaign.pk,
        actor_id=viewer.member.pk,
        action=action,
        subject=subject.uuid if subject else None,
        summary=summary,
    )
