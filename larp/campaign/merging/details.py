"""Twins' details and fields. Where they differ, staff choose. A blank takes the other's value."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db.models import Q
from django.utils.text import capfirst

from larp.base.words import listed
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import DETAILS, LONGEST_NOTE, Character, caster_labels
from larp.campaign.fields.models import Field, Holder, Proposal, Revision, Value
from larp.campaign.fields.queries import Answers, fields_of
from larp.campaign.merging.plans import BOTH, GOES, STAYS, Plan, Question

_NOTES = ("player_notes", "staff_notes")


def plan_details(plan: Plan, stays: Holder, goes: Holder) -> None:
    taken = []
    for name in _details_of(stays):
        ours, theirs = getattr(stays, name), getattr(goes, name)
        label = str(stays._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
        if ours == theirs or _is_blank(theirs):
            continue
        if _is_blank(ours):
            taken.append(label)
            continue
        options = {STAYS: _in_words(stays, name), GOES: _in_words(goes, name)}
        if name in _NOTES and len(_joined(ours, theirs)) <= LONGEST_NOTE:
            options[BOTH] = "Both, one after the other"
        suggested = BOTH if BOTH in options else STAYS
        plan.questions.append(Question(name, capfirst(label), options, suggested))
    if taken:
        plan.effects.append(f"Only the one that goes has these, which are kept: {listed(taken)}.")


def merged_details(stays: Holder, goes: Holder, answers: Mapping[str, str]) -> dict[str, Any]:
    """The details of `stays` that change."""
    changes = {}
    for name in _details_of(stays):
        ours, theirs = getattr(stays, name), getattr(goes, name)
        if answers.get(name) == BOTH:
            changes[name] = _joined(ours, theirs)
        elif answers.get(name) == GOES or (_is_blank(ours) and not _is_blank(theirs)):
            changes[name] = theirs
    return changes


def plan_fields(viewer: Viewer, plan: Plan, stays: Holder, goes: Holder) -> None:
    owner = owner_column(stays)
    every = fields_of(viewer.campaign, with_removed=True)
    fields = [field for field in every if field.belongs_to == owner]
    values = Answers(fields, [stays, goes])
    for field in fields:
        texts = {STAYS: values.text(field, stays), GOES: values.text(field, goes)}
        if all(texts.values()):
            if texts[STAYS] != texts[GOES]:
                plan.questions.append(Question(str(field.uuid), str(field), texts))
            plan.steps.append(partial(_keep_one, viewer, field, stays, goes, texts))
    proposals = Proposal.objects.filter(**{owner: goes})
    if proposals.filter(state=Proposal.State.WAITING).exists():
        plan.obstacles.append(
            f"A change to the details of {goes} awaits approval. Approve or refuse it first."
        )
    # A holder is shown one refusal for each field, and the twin that stays may have their own.
    refused = proposals.filter(state=Proposal.State.REFUSED)
    plan.steps.append(lambda _: refused.update(state=Proposal.State.REPLACED))


def owner_column(record: Holder) -> str:
    return Field.BelongsTo.CHARACTER if isinstance(record, Character) else Field.BelongsTo.PLAYER


def has_private(record: Holder) -> bool:
    """Whether it has an email address or a private value, or a character of theirs has one."""
    if isinstance(record, Character):
        whose = Q(character=record)
    elif record.email:
        return True
    else:
        whose = Q(player=record) | Q(character__in=record.characters.all())
        whose |= Q(registration__in=record.registrations.all())
    rows = (model._default_manager.filter(whose) for model in (Value, Revision, Proposal))
    return any(each.filter(field__is_private=True).exists() for each in rows)


def _keep_one(
    viewer: Viewer,
    field: Field,
    stays: Holder,
    goes: Holder,
    texts: Mapping[str, str],
    answers: Mapping[str, str],
) -> None:
    kept = answers.get(str(field.uuid), STAYS)
    lost, loser = (GOES, goes) if kept == STAYS else (STAYS, stays)
    Value.objects.filter(**Value.key(field, loser)).delete()
    if texts[lost] != texts[kept]:
        key = Revision.key(field, stays)
        Revision.objects.create(**key, old=texts[lost], new=texts[kept], author=viewer.member)


def _details_of(record: Holder) -> list[str]:
    if isinstance(record, Character):
        return [name for name in DETAILS if name != "player"]
    return ["name", "email"]


def _in_words(record: Holder, name: str) -> str:
    value = getattr(record, name)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if name == "caster":
        return caster_labels(record.campaign)[value]
    return Character.Status(value).label if name == "status" else str(value)


def _is_blank(value: object) -> bool:
    return value in ("", None)


def _joined(first: str, second: str) -> str:
    return f"{first}\n\n{second}"
