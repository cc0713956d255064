import argparse

from larp.campaign.campaigns.addresses import sign_in_url
from larp.campaign.demo import demo_secrets, ensure_demo
from larp.site.cli.database import prepare_database


def run(args: argparse.Namespace) -> int:
    prepare_database()
    ensure_demo()
    print_links(f"http://127.0.0.1:{args.port}")
    print("\nThey work while `bonecaster serve --demo` is running.")
    return 0


def print_links(site: str) -> None:
    print("Sign in to the demo as:")
    for role, secret in demo_secrets().items():
        print(f"  {role.label:<10} {sign_in_url(site, secret)}")
