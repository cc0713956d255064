"""`bonecaster balance --campaign SLUG`. It reads the campaign, and stores nothing."""

import argparse

from django.db import connection

from larp.cli.balance import answer
from larp.cli.database import first_organiser, prepare_database
from larp.stables.house import arena_settings
from larp.stables.unlockables import as_type
from larp.tabletop.arena.balance.studies import Figures


def run(args: argparse.Namespace) -> int:
    prepare_database()
    campaign = first_organiser(args.campaign).campaign
    added = tuple(as_type(row) for row in campaign.unlockable_types.order_by("pk"))
    figures = Figures(arena_settings(campaign), added)
    connection.close()
    return answer(args, figures)
