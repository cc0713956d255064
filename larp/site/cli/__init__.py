"""The `bonecaster` command."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

import django
from django.core.management import CommandError

from larp.base.data_folder import DataFolderError, prepare_data_folder, select_demo
from larp.base.hosting import HostingError
from larp.base.memory import collect_garbage_seldom
from larp.base.refusals import Refusal
from larp.site.cli import appraise, judge, odds
from larp.site.cli.arguments import build_parser

# Any other command is the `run` of the module that has its name.
_RUNNERS = {
    "demo": "serve:run_demo",
    "verify": "backup:run_verify",
    "import": "roster:run_import",
    "export": "roster:run_export",
    "lab": "with_campaign:run",
    "balance": "with_campaign:run",
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Links must show at once through a pipe, and no console's encoding may stop a command.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    args = build_parser().parse_args(argv)
    if args.command == "judge":
        return judge.run(args)
    if args.command == "appraise":
        return appraise.run(args)
    if args.command == "odds":
        return odds.run(args)
    try:
        if args.command == "host" or (args.command in ("lab", "balance") and args.campaign is None):
            return int(resolve_name(f"{__name__}.{args.command}:run")(args))
        with ExitStack() as cleanup:
            if args.command == "bench":
                scratch = TemporaryDirectory(prefix="bonecaster-", ignore_cleanup_errors=True)
                os.environ["BONECASTER_DATA"] = cleanup.enter_context(scratch)
            _start_django(demo=getattr(args, "demo", False) or args.command in ("demo", "bench"))
            # These modules import models, which Django allows only now.
            runner = _RUNNERS.get(args.command, f"{args.command}:run")
            return int(resolve_name(f"{__name__}.{runner}")(args))
    except (CommandError, DataFolderError, HostingError, Refusal) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _start_django(*, demo: bool) -> None:
    collect_garbage_seldom()
    if demo:
        select_demo()
    prepare_data_folder()
    os.environ["DJANGO_SETTINGS_MODULE"] = "larp.site.settings"
    os.environ.pop("BONECASTER_DEBUG", None)
    django.setup()
