from uuid import UUID

from django.db.models import Q, QuerySet

from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.fields.models import Choice, Field, Value


def choices_held_by(character: Character) -> set[UUID]:
    """The ids of the choices that the character or its player holds. It checks no rights."""
    return set(_choices_held(character.pk, character.player_id or 0))


@prepared
def _choices_held(character_id: int, player_id: int) -> QuerySet[Value, UUID]:
    values = Value.objects.filter(Q(character=character_id) | Q(player=player_id))
    held = values.filter(choice__isnull=False, field__is_removed=False)
    return held.values_list("choice__uuid", flat=True)


def choices_for_prerequisites(campaign: Campaign) -> list[Choice]:
    """The choices that a player may be told of, in order, each with its field."""
    choices = Choice.objects.filter(
        field__campaign=campaign,
        field__kind__in=[Field.Kind.CHOICE, Field.Kind.CHOICES],
        field__is_private=False,
        field__is_removed=False,
        is_removed=False,
    ).exclude(field__seen_by=Field.SeenBy.STAFF)
    return list(choices.select_related("field").order_by("field__position", "field", "position"))
