"""What many characters have learned, read together for their papers."""

from collections.abc import Collection

from larp.campaign.characters.models import Character
from larp.campaign.learning.models import KINDS, Grant, Learnable, model_of

# Each thing with its rank, in the order of printing.
Learned = list[tuple[Learnable, int]]


def learned_by(characters: Collection[Character]) -> dict[int, Learned]:
    """By each character's pk. Those who know the same thing share one object for it."""
    learned: dict[int, Learned] = {character.pk: [] for character in characters}
    grants = Grant.objects.filter(character__in=list(learned), rank__gt=0).order_by("id")
    rows = list(grants.values_list("character", "rank", *KINDS))
    for column, kind in enumerate(KINDS, 2):
        of_kind = [row for row in rows if row[column]]
        things = model_of(kind).objects.filter(pk__in={row[column] for row in of_kind})
        by_pk = {x.pk: x for x in (things.select_related("pool") if kind == "spell" else things)}
        for row in sorted(of_kind, key=lambda row: by_pk[row[column]].sort_key):
            learned[row[0]].append((by_pk[row[column]], row[1]))
    return learned


def carded(learned: Learned) -> list[Learnable]:
    """What has a card of its own. What is common is in the set that lies on the table."""
    return [thing for thing, _ in learned if not thing.is_common]
