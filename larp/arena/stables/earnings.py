"""Crediting a finished battle to the fighters who were in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from larp.arena.rules.bogles import level_for
from larp.arena.rules.settings import Settings
from larp.arena.stables.collection import collection_of
from larp.arena.stables.models import ClassicFighter, Credit, Fighter
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.characters.models import Character


@dataclass(frozen=True)
class Earned:
    experience: int = 0
    coins: int = 0
    won: bool = False
    knockouts_dealt: int = 0
    knockouts_suffered: int = 0


@writing()
def credit(character: Character, battle_id: UUID, earned: Mapping[str, Earned]) -> list[Credit]:
    """Credit each of the character's fighters whose id is named, once for each battle.

    It checks no rights. One who was retired meanwhile is credited all the same.
    """
    collection = collection_of(character)
    paid = {each.fighter_id for each in credits_for(battle_id)}
    made = [
        _credit(entry.row, battle_id, earned[entry.id], collection.settings)
        for entry in [*collection.every_bogle, *collection.every_classic]
        if entry.id in earned and entry.row.pk not in paid
    ]
    if made:
        publish(character.campaign_id, character.uuid)
    return made


def credits_for(battle_id: UUID) -> list[Credit]:
    return list(Credit.objects.filter(battle=battle_id).select_related("fighter").order_by("pk"))


def _credit(fighter: Fighter, battle_id: UUID, earned: Earned, settings: Settings) -> Credit:
    record = Credit(fighter=fighter, battle=battle_id, experience=earned.experience, coins=0)
    if isinstance(fighter, ClassicFighter):
        record.coins = earned.coins
        fighter.coins += earned.coins
    else:
        record.level_before = level_for(fighter.experience, settings)
        record.level_after = level_for(fighter.experience + earned.experience, settings)
    fighter.experience += earned.experience
    fighter.battles += 1
    fighter.wins += earned.won
    fighter.knockouts_dealt += earned.knockouts_dealt
    fighter.knockouts_suffered += earned.knockouts_suffered
    fighter.save()
    record.save()
    return record
