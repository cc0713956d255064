from dueling import rules
from larp.campaigns.models import Campaign
from larp.core.refusals import Invalid

_SHIPPED = {
    "arcane": "Arcane: summon an army in a muster, then play",
    "running": "Running: summon during play, in place of a move",
}


def tradition_choices(campaign: Campaign) -> list[tuple[str, str]]:
    """The key and a label of each tradition that a new duel may follow."""
    return list(_SHIPPED.items())


def get_tradition(campaign: Campaign, key: str) -> rules.Tradition:
    if key not in rules.TRADITIONS:
        raise Invalid.field("tradition", f"Choose one of {', '.join(rules.TRADITIONS)}.")
    return rules.TRADITIONS[key]
