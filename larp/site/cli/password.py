import argparse
import sys
from getpass import getpass

from django.core.management import CommandError

from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.campaign.accounts.models import User
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.backups.site_lock import occupying
from larp.campaign.people.members import change_password
from larp.site.cli.database import explaining_failure, prepare_database

_LONGEST_LINE = 100_000


def run(args: argparse.Namespace) -> int:
    prepare_database()
    user = find_account(args.username)
    try:
        password = NewPassword.choose(_ask(user) if sys.stdin.isatty() else _read())
    except Invalid as refusal:
        raise CommandError(" ".join(refusal.fields["password"])) from refusal
    # Else an owner who is locked out of a read-only site could not sign in to reopen it.
    with explaining_failure(), occupying(alone=False), writing(even_if_read_only=True):
        change_password(user, password)
    print(f"{user} has a new password, and is signed out everywhere. Its tokens are revoked.")
    return 0


def find_account(username: str) -> User:
    users = {user.username: user for user in User.objects.order_by("username")}
    if not users:
        raise CommandError("This site has no accounts yet: run `bonecaster serve` to set it up.")
    if user := users.get(User.normalize_username(username)):
        return user
    raise CommandError(f"No account is called {username!r}. There are: {', '.join(users)}.")


def _ask(user: User) -> str:
    try:
        password = getpass(f"New password for {user}: ")
        if getpass("The same again: ") == password:
            return password
    except EOFError:
        raise CommandError("No password was given, so nothing was changed.") from None
    raise CommandError("The two passwords differ, so nothing was changed.")


def _read() -> str:
    try:
        password = sys.stdin.readline(_LONGEST_LINE + 1).rstrip("\r\n")
        password.encode()
    except UnicodeError:
        raise CommandError("The password on standard input is not readable text.") from None
    if len(password) > _LONGEST_LINE:
        raise CommandError("The line on standard input is too long for a password.")
    if not password:
        raise CommandError("Standard input held no password, so nothing was changed.")
    return password
