"""What a picker calls each character."""

from collections import defaultdict
from collections.abc import Iterable

from larp.base.bidi import isolated
from larp.base.names import plain_name
from larp.campaign.characters.models import Character


def picker_labels(offered: Iterable[Character], *, mark_npcs: bool = False) -> dict[Character, str]:
    """Each character's name, with their player's if another has the same: "Bram (Ann Doe)".

    That other is either offered too, or is on the public roster, which lists players' active
    characters beside their players. So a label never hints at an NPC whom the picker leaves out.
    With `mark_npcs`, every NPC is called one, namesake or not.
    """
    labels = {character: str(character) for character in offered}
    if not labels:
        return labels
    by_pk = {character.pk: character for character in labels}
    everyone = Character.objects.filter(campaign=next(iter(labels)).campaign_id).order_by()
    namesakes = defaultdict(list)
    for pk, name, status, player in everyone.values_list("pk", "name", "status", "player__name"):
        if pk in by_pk or (player and status == Character.Status.ACTIVE):
            namesakes[plain_name(name)].append((pk, player))
    for group in namesakes.values():
        for pk, player in group:
            if pk in by_pk and (len(group) > 1 or (mark_npcs and not player)):
                labels[by_pk[pk]] += f" ({isolated(player or 'NPC')})"
    return labels
