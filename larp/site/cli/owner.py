"""`bonecaster owner`: who owns the site, and passing it on when they have gone."""

import argparse

from django.conf import settings

from larp.base.transactions import writing
from larp.base.words import listed
from larp.campaign.accounts.models import User
from larp.campaign.backups.site_lock import occupying
from larp.campaign.campaigns.addresses import setup_url
from larp.campaign.campaigns.founding import setup_secret
from larp.campaign.campaigns.ownership import appoint_owner
from larp.site.cli.database import explaining_failure, prepare_database
from larp.site.cli.password import find_account


def run(args: argparse.Namespace) -> int:
    prepare_database()
    if args.username:
        user = find_account(args.username)
        # Else nobody could reopen a read-only site whose owner has gone.
        with explaining_failure(), occupying(alone=False), writing(even_if_read_only=True):
            campaigns = appoint_owner(user)
        print(f"{user} now owns the site, and organises {listed(campaigns) or 'no campaign'}.")
    elif settings.PUBLIC_URL and (secret := setup_secret()):
        print("Open this link to create the organiser and a campaign. It works once.")
        print(f"  {setup_url(settings.PUBLIC_URL, secret)}")
    elif owners := User.objects.filter(is_site_owner=True).order_by("username"):
        print(f"The site owner signs in as {listed(map(str, owners))}.")
    else:
        print("This site has no owner yet: run `bonecaster serve` to set it up.")
    return 0
