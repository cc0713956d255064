"""The fields, skills, spells and rituals on character cards, which make a card the whole sheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.fields.display import fields_on_cards
from larp.campaign.games import CardPart
from larp.campaign.learning.models import Ability
from larp.campaign.rituals.models import Ritual
from larp.campaign.skills.models import Skill
from larp.campaign.spells.models import Spell


class Line(NamedTuple):
    title: str
    terms: str
    summary: str


def sheet_parts(campaign: Campaign, characters: Sequence[Character]) -> dict[int, list[CardPart]]:
    """By each character's pk. Their grants must have been prefetched."""
    fields = fields_on_cards(characters)
    common = [
        *campaign.spells.filter(Spell.COMMON).select_related("pool"),
        *campaign.rituals.filter(Ritual.COMMON),
    ]
    lines: dict[Ability, Line] = {}

    def line(ability: Ability, rank: int) -> Line:
        if isinstance(ability, Skill):
            return Line(ability.at_rank(rank), "", ability.description)
        if ability not in lines:
            lines[ability] = Line(ability.name, ability.terms(campaign), ability.description)
        return lines[ability]

    def parts(character: Character) -> Iterator[CardPart]:
        if details := fields[character.pk]:
            yield CardPart("paper/sheets/fields.html", details, details, is_heading=True)
        ranks: dict[Ability, int] = {each: 1 for each in common if each.suits(character)}
        for grant in character.grants.all():
            if isinstance(subject := grant.subject, Ability) and grant.rank:
                ranks[subject] = grant.rank
        in_order = sorted(ranks, key=lambda each: each.sort_key)
        for model in (Skill, Spell, Ritual):
            if known := [line(each, ranks[each]) for each in in_order if isinstance(each, model)]:
                listing = f"{model.kind}s", known
                yield CardPart("paper/sheets/abilities.html", listing, listing)

    return {character.pk: list(parts(character)) for character in characters}
