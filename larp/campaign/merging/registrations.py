"""Twins who are both down for one event, as when the desk took a known player for a walk-in."""

from collections.abc import Mapping
from functools import partial

from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.models import Revision, Value
from larp.campaign.merging.plans import Plan
from larp.campaign.registrations.arrivals import admit
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.places import fill_places


def plan_registrations(viewer: Viewer, plan: Plan, stays: Member, goes: Member) -> None:
    ours = {each.event_id: each for each in stays.registrations.all()}
    for theirs in goes.registrations.filter(event__in=list(ours)).order_by("id"):
        kept, spare = sorted((ours[theirs.event_id], theirs), key=_precedence)
        whose = "goes" if kept is theirs else "stays"
        effect = (
            f"Both are registered for {kept.event}. The registration of the one that {whose} "
            "is kept, and takes the other's answers where it has none."
        )
        if spare.is_owed_set and not (kept.is_owed_set and kept.owed <= spare.owed):
            kept.owed, kept.is_owed_set = spare.owed, True
            effect += f" They owe {kept.owed or 'nothing'}, as staff set on the other."
        plan.effects.append(effect)
        plan.steps.append(partial(_join, viewer, kept, spare))


def _precedence(each: Registration) -> tuple[bool, bool, int]:
    """What they said themselves comes first, and then the better place."""
    return each.is_withdrawn, each.is_walk_in, 0 if each.is_coming else each.position


def _join(viewer: Viewer, kept: Registration, spare: Registration, _: Mapping[str, str]) -> None:
    answered = set(Value.objects.filter(registration=kept).values_list("field", flat=True))
    Value.objects.filter(registration=spare).exclude(field__in=answered).update(registration=kept)
    Revision._base_manager.filter(registration=spare).update(registration=kept)
    kept.save()
    spare.delete()
    if attendance := kept.event.attendances.filter(member=spare.player).first():
        admit(kept.event, kept.player, attendance.character)
    fill_places(viewer, kept.event)
