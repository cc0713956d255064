"""Merging and deleting. Each carries out the plan that staff were shown, or refuses."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Model
from django.utils import timezone
from django.utils.text import capfirst

from larp.base.transactions import writing
from larp.campaign.accounts.models import Revocation
from larp.campaign.campaigns.feed import ACCESS, EVERYONE, publish
from larp.campaign.campaigns.models import AccessKey, Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.services import update_character
from larp.campaign.characters.succession import follow_status
from larp.campaign.desk.models import SignInCode
from larp.campaign.fields.models import Holder
from larp.campaign.fields.privacy import set_email
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import append_reversal
from larp.campaign.merging.belongings import join_daily_uses
from larp.campaign.merging.details import merged_details
from larp.campaign.merging.plans import BOTH, Plan
from larp.campaign.merging.queries import LINK, get_record, plan_deletion, plan_merge
from larp.campaign.merging.relations import relations_to
from larp.campaign.merging.totals import set_totals
from larp.campaign.notices.services import notify
from larp.campaign.people.members import update_member
from larp.campaign.skills.models import Purchase


@writing()
def merge(
    viewer: Viewer,
    stays: Holder,
    goes: Holder,
    previewed: str,
    choices: Mapping[str, str] | None = None,
    totals: Mapping[str, int] | None = None,
) -> Holder:
    """Merge two characters or two players, and return the one that stays.

    `previewed` is the fingerprint of the plan that was agreed to. `choices` and `totals` replace
    what it suggests, by key.
    """
    stays, goes = (get_record(viewer, type(stays), each.uuid) for each in (stays, goes))
    plan = plan_merge(viewer, stays, goes)
    plan.require_agreed(previewed)
    answers, amounts = plan.answers(choices or {}), plan.amounts(totals or {})
    changes, news = merged_details(stays, goes, answers), f"merged {goes} into {stays}"
    for step in plan.steps:
        step(answers)
    if isinstance(goes, Member):
        _prepare_player(viewer, goes, plan, keeps_link=answers.get(LINK) == BOTH)
    for relation in relations_to(type(stays)):
        relation.move(stays, goes)
    _delete_row(viewer, goes, f"Deleted {goes}, the twin of {stays}")
    if isinstance(stays, Character):
        _settle_character(viewer, stays, plan, changes)
        sheets = [stays]
    else:
        _settle_player(viewer, stays, changes)
        sheets = list(stays.characters.all())
    if sheets:
        set_totals(viewer, sheets[0], amounts)
    for sheet in sheets:
        notify(viewer, sheet, f"{stays._meta.model_name}.merged", f"{viewer.member} {news}.")
    viewer.audit(f"{stays._meta.model_name}.merged", stays, capfirst(news))
    return get_record(viewer, type(stays), stays.uuid)


@writing()
def delete(viewer: Viewer, record: Holder, previewed: str) -> Campaign:
    """Delete a character or a player who has no history, with all that they were given."""
    record = get_record(viewer, type(record), record.uuid)
    plan = plan_deletion(viewer, record)
    plan.require_agreed(previewed)
    for step in plan.steps:
        step({})
    if isinstance(record, Member):
        _end_access(record)
    # A purchase refers to entries, and both refer to stocks.
    order: dict[type[Model], int] = {Purchase: 0, Entry: 1}
    for relation in sorted(relations_to(type(record)), key=lambda each: order.get(each.model, 2)):
        relation.rows(record).delete()
    _delete_row(viewer, record, f"Deleted {record}")
    return viewer.campaign


def _delete_row(viewer: Viewer, record: Holder, summary: str) -> None:
    viewer.audit(f"{record._meta.model_name}.deleted", record, summary)
    record.delete()
    publish(viewer.campaign.pk, EVERYONE, ACCESS)


def _prepare_player(viewer: Viewer, goes: Member, plan: Plan, *, keeps_link: bool) -> None:
    for character, name in plan.renamed.items():
        update_character(viewer, character, {"name": name})
    ended = goes.keys.filter(revoked_at=None)
    if keeps_link:
        ended = ended.exclude(kind=AccessKey.Kind.LINK, role=Role.PLAYER)
    ended.update(revoked_at=timezone.now())


def _settle_character(
    viewer: Viewer, character: Character, plan: Plan, changes: Mapping[str, Any]
) -> None:
    for entry in plan.undone:
        append_reversal(viewer, Entry.objects.get(pk=entry.pk), "Both twins held this skill")
    join_daily_uses(viewer, character)
    follow_status(viewer, update_character(viewer, character, changes))


def _settle_player(viewer: Viewer, member: Member, changes: Mapping[str, Any]) -> None:
    if "name" in changes:
        update_member(viewer, member, changes["name"], is_namesake=True)
    if "email" in changes:
        set_email(viewer, member, {"email": changes["email"]})


def _end_access(member: Member) -> None:
    """Record their ways in as ended, so that a restore which brings them back revives none."""
    ended = [Revocation(id=each) for each in member.keys.values_list("uuid", flat=True)]
    if member.role != Role.PLAYER:
        ended.append(Revocation(member=member.uuid, role=Role.PLAYER))
    Revocation.objects.bulk_create(ended, ignore_conflicts=True)
    SignInCode.objects.filter(link__member=member).delete()
