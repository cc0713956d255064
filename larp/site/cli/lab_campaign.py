"""`bonecaster lab --campaign SLUG`. It reads the campaign, and stores nothing."""

import argparse

from django.db import connection

from dueling.lab.queries import catalogue
from dueling.traditions.queries import all_traditions
from larp.site.cli.database import first_organiser, prepare_database
from larp.site.cli.lab import answer


def run(args: argparse.Namespace) -> int:
    prepare_database()
    viewer = first_organiser(args.campaign)
    formulas = catalogue(viewer)
    traditions = {each.tradition.name: each.tradition for each in all_traditions(viewer.campaign)}
    bones = viewer.campaign.bones_term.lower()
    connection.close()
    return answer(args, formulas, traditions, bones)
