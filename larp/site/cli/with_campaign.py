"""`bonecaster lab` and `balance` with --campaign. They read the campaign, and store nothing."""

import argparse

from django.db import connection

from dueling.lab.queries import catalogue
from dueling.traditions.queries import all_traditions
from larp.arena.rules.balance import Figures
from larp.arena.stables.house import arena_settings
from larp.arena.stables.unlockables import as_type
from larp.site.cli import balance, lab
from larp.site.cli.database import first_organiser, prepare_database


def run(args: argparse.Namespace) -> int:
    prepare_database()
    viewer = first_organiser(args.campaign)
    campaign = viewer.campaign
    if args.command == "balance":
        added = tuple(as_type(row) for row in campaign.unlockable_types.order_by("pk"))
        figures = Figures(arena_settings(campaign), added)
        connection.close()
        return balance.answer(args, figures)
    formulas = catalogue(viewer)
    traditions = {each.tradition.name: each.tradition for each in all_traditions(campaign)}
    connection.close()
    return lab.answer(args, formulas, traditions, campaign.bones_term.lower())
