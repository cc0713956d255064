from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError

from dueling.duels.models import Duel
from dueling.practice.models import Practice
from larp.arena.models import Battle
from larp.backups.battle_check import battle_differences
from larp.backups.databases import current
from larp.backups.duel_check import duel_differences
from larp.backups.ledger_check import ledger_differences
from larp.backups.scene_check import scene_differences
from larp.campaigns.models import Campaign
from larp.ledger.models import Entry
from larp.scenes.models import Scene


@dataclass(frozen=True)
class Verdict:
    entries: int
    duels: int
    scenes: int
    battles: int
    differences: list[str]


def verify() -> Verdict:
    """Check the current database, which nothing may be writing to."""
    differences = []
    try:
        current().check_constraints()
        for campaign in Campaign.objects.order_by("name"):
            for check in (
                ledger_differences,
                duel_differences,
                scene_differences,
                battle_differences,
            ):
                differences += [f"{campaign}: {each}" for each in check(campaign)]
    except (IntegrityError, ObjectDoesNotExist) as error:
        differences.append(f"A row is missing. {error}")
    duels = Duel.objects.count() + Practice.objects.count()
    scenes, battles = Scene.objects.count(), Battle.objects.count()
    return Verdict(Entry.objects.count(), duels, scenes, battles, differences)
