import argparse
from collections.abc import Sequence
from pathlib import Path

from django.core.management import CommandError

from dueling.rules.words import printable
from larp.base.models import Site
from larp.campaign.backups.comparison import Comparison, compare, describe
from larp.campaign.backups.restoring import checked_copy, restore
from larp.campaign.backups.revocations import Access, Carried, carry_revocations, revoke_everything
from larp.campaign.backups.site_lock import occupying
from larp.campaign.camp.trips import is_at_camp
from larp.site.cli.database import explaining_failure

_CANNOT_TELL = """\
This computer cannot tell what was revoked after the backup was taken. Any slip, token,
display link, typed code, password or role that was taken away since would work again.
You can revoke them all (--revoke-all). Then every player needs a new slip, and all staff
need a new password.
"""


def run(args: argparse.Namespace) -> int:
    with (
        explaining_failure(),
        occupying(alone=True) as require_still_alone,
        checked_copy(Path(args.file)) as copy,
    ):
        _print_list("The backup is sound. It holds:", describe(copy) or ["no campaign"])
        comparison = compare(copy)
        _print_comparison(comparison)
        carried = carry_revocations(comparison.present_access if comparison else Access(), copy)
        _print_revocations(carried, revokes_all=args.revoke_all)
        revokes_all = args.revoke_all
        if not args.yes:
            if _ask("Replace the whole site with this backup? Type yes: ") not in ("y", "yes"):
                raise CommandError("Nothing was changed. Answer yes, or pass --yes, to restore.")
            if not (revokes_all or carried.is_complete):
                question = "Type revoke to revoke every sign-in, or press Enter to keep them: "
                revokes_all = _ask(question) == "revoke"
        owners = revoke_everything(copy) if revokes_all else []
        require_still_alone()
        kept = restore(copy)
    print("Restored. Start the site with `bonecaster serve`.")
    if reason := Site.why_read_only():
        print(f"It is read-only. {printable(reason)} See More, Camp.")
    elif is_at_camp():
        print("This copy was taken to camp. Play on one laptop only, and bring it home from there.")
    if revokes_all:
        steps = [f"Run: bonecaster password {owner}" for owner in owners]
        steps += [
            "Check roles and set passwords under More, Staff and players.",
            "Print new slips.",
        ]
        _print_list("Every sign-in is revoked. To let people in again:", steps)
    elif not carried.is_complete:
        print("Every sign-in in the backup works. Revoke again whatever was revoked since.")
    print("If a game day was started early since the backup, start it again under Events.")
    if kept:
        print(f"What it replaced is kept in {kept}")
    return 0


def _print_comparison(comparison: Comparison | None) -> None:
    if comparison is None:
        print("The present database cannot be read: it is damaged, or from a newer version.\n")
        return
    if comparison.newer_counts:
        _print_list("Newer than the backup, and lost by restoring:", comparison.newer_counts)
    else:
        print("Nothing here is newer than the backup.\n")
    if comparison.latest_changes:
        _print_list("The latest of those changes:", comparison.latest_changes)


def _print_revocations(carried: Carried, *, revokes_all: bool) -> None:
    if revokes_all:
        print("Every slip, token, display or join link, typed code and password will be revoked.\n")
        return
    if carried.lines:
        _print_list("These were taken away since the backup, and stay revoked:", carried.lines)
    if not carried.is_complete:
        print(_CANNOT_TELL)


def _print_list(heading: str, lines: Sequence[str]) -> None:
    print(heading, *(f"  {printable(line)}" for line in lines), "", sep="\n")


def _ask(question: str) -> str:
    try:
        return input(question).strip().lower()
    except EOFError:
        print()
        return ""
