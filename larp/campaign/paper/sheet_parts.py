"""The fields, skills, spells and rituals on character cards, which make a card the whole sheet."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.fields.display import fields_on_cards
from larp.campaign.games import CardPart
from larp.campaign.learning.models import Ability
from larp.campaign.paper.learned import Learned
from larp.campaign.rituals.models import Ritual
from larp.campaign.skills.models import Skill
from larp.campaign.spells.models import Spell

# A title, its terms and its summary.
Line = tuple[str, str, str]


def sheet_parts(
    campaign: Campaign, characters: Sequence[Character], learned: Mapping[int, Learned]
) -> dict[int, list[CardPart]]:
    """By each character's pk."""
    fields = fields_on_cards(characters)
    common = [
        *campaign.spells.filter(Spell.COMMON).select_related("pool"),
        *campaign.rituals.filter(Ritual.COMMON),
    ]
    # By kind, pk and rank, each with its sort key.
    lines: dict[tuple[str, int, int], tuple[str, Line]] = {}

    def line(ability: Ability, rank: int) -> tuple[str, Line]:
        if (key := (ability.kind, ability.pk, rank)) not in lines:
            if isinstance(ability, Skill):
                title, terms = ability.at_rank(rank), ""
            else:
                title, terms = ability.name, ability.terms(campaign)
            lines[key] = ability.sort_key, (title, terms, ability.description)
        return lines[key]

    def parts(character: Character) -> Iterator[CardPart]:
        if details := fields[character.pk]:
            yield CardPart("paper/sheets/fields.html", details, details, is_heading=True)
        known: dict[str, dict[int, tuple[str, Line]]] = {x.kind: {} for x in (Skill, Spell, Ritual)}
        for each in common:
            if each.suits(character):
                known[each.kind][each.pk] = line(each, 1)
        for thing, rank in learned[character.pk]:
            if isinstance(thing, Ability):
                known[thing.kind][thing.pk] = line(thing, rank)
        for kind, of_kind in known.items():
            if of_kind:
                listing = f"{kind}s", [x for _, x in sorted(of_kind.values(), key=itemgetter(0))]
                yield CardPart("paper/sheets/abilities.html", listing, listing)

    return {character.pk: list(parts(character)) for character in characters}
