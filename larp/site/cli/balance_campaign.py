"""`bonecaster balance --campaign SLUG`. It reads the campaign, and stores nothing."""

import argparse

from django.db import connection

from larp.arena.rules.balance import Figures
from larp.arena.stables.house import arena_settings
from larp.arena.stables.unlockables import as_type
from larp.site.cli.balance import answer
from larp.site.cli.database import first_organiser, prepare_database


def run(args: argparse.Namespace) -> int:
    prepare_database()
    campaign = first_organiser(args.campaign).campaign
    added = tuple(as_type(row) for row in campaign.unlockable_types.order_by("pk"))
    figures = Figures(arena_settings(campaign), added)
    connection.close()
    return answer(args, figures)
