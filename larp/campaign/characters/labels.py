"""What a picker calls each character and each person."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, QuerySet

from larp.base.bidi import isolated
from larp.base.names import plain_name
from larp.base.prepared import prepared
from larp.base.words import listed
from larp.campaign.campaigns.models import Member
from larp.campaign.characters.models import Character


def picker_labels(offered: Iterable[Character], *, mark_npcs: bool = False) -> dict[Character, str]:
    """Each character's name, with their player's if another has the same: "Bram (Ann Doe)".

    That other is either offered too, or is on the public roster, which lists players' active
    characters beside their players. So a label never hints at an NPC whom the picker leaves out.
    With `mark_npcs`, every NPC is called one, namesake or not.
    """
    by_pk = {character.pk: character for character in offered}
    if not by_pk:
        return {}
    labels = {pk: str(character) for pk, character in by_pk.items()}
    namesakes = defaultdict(list)
    for pk, name, status, player in _everyone(next(iter(by_pk.values())).campaign_id):
        if pk in by_pk or (player and status == Character.Status.ACTIVE):
            namesakes[plain_name(name)].append((pk, player))
    for group in namesakes.values():
        if len(group) > 1 or (mark_npcs and group[0][1] is None):
            marks = _numbered({pk: isolated(player or "NPC") for pk, player in group})
            for pk in filter(by_pk.__contains__, marks):
                labels[pk] += f" ({marks[pk]})"
    return {by_pk[pk]: label for pk, label in labels.items()}


@prepared
def _everyone(campaign_id: int) -> QuerySet[Character, tuple[int, str, str, str | None]]:
    everyone = Character.objects.filter(campaign=campaign_id).order_by("player_id")
    return everyone.values_list("pk", "name", "status", "player__name")


def member_labels(offered: Iterable[Member]) -> dict[Member, str]:
    """For staff: each name, with their characters if another has the same: "Sam (plays Bram)"."""
    labels = {member: str(member) for member in offered}
    if not labels:
        return labels
    by_pk = {member.pk: member for member in labels}
    everyone = Member.objects.filter(campaign=next(iter(labels)).campaign_id)
    shared = everyone.values("name_key").annotate(count=Count("pk")).filter(count__gt=1)
    twins = everyone.filter(name_key__in=shared.values("name_key")).order_by("pk", "characters__id")
    namesakes: defaultdict[str, dict[int, list[str]]] = defaultdict(dict)
    for pk, key, character in twins.values_list("pk", "name_key", "characters__name"):
        namesakes[key].setdefault(pk, []).extend([isolated(character)] if character else [])
    for group in namesakes.values():
        marks = {
            pk: f"plays {listed(each)}" if each else "no character" for pk, each in group.items()
        }
        for pk, mark in _numbered(marks).items():
            if pk in by_pk:
                labels[by_pk[pk]] += f" ({mark})"
    return labels


def _numbered(marks: dict[int, str]) -> dict[int, str]:
    """The marks, with a number on each that would still tell nobody apart."""
    alike = defaultdict(list)
    for pk, mark in marks.items():
        alike[plain_name(mark)].append(pk)
    return {
        pk: f"{marks[pk]}, no. {number}" if len(pks) > 1 else marks[pk]
        for pks in alike.values()
        for number, pk in enumerate(pks, 1)
    }
