"""A server that is quick to start again: each is forked from a process that has done the imports.

That process never opens the database, so every server meets the files as the last one left them.
"""

import json
import os
import select
import signal
import subprocess
import sys
from importlib import import_module

import django

from larp.site.cli import main
from tests.server import Server, environment


class ForkedServer(Server):
    def __enter__(self):
        self._nursery = subprocess.Popen(
            [sys.executable, "-m", __name__],
            env=environment(self.data, {"BONECASTER_DEMO": "1"}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        return super().__enter__()

    def __exit__(self, *error):
        with self._nursery:
            self.kill()

    def launch(self, arguments, log):
        self._nursery.stdin.write(json.dumps([arguments, log.name]).encode() + b"\n")
        return _Child(self._nursery.stdout)


class _Child:
    """The nursery reports its id, and then its exit status."""

    def __init__(self, reports):
        self._reports, self.pid, self.status = reports, int(reports.readline()), None

    def poll(self):
        return self.wait() if select.select([self._reports], [], [], 0)[0] else self.status

    def wait(self):
        if self.status is None:
            self.status = int(self._reports.readline())
        return self.status

    def kill(self):
        if self.poll() is None:
            os.kill(self.pid, signal.SIGKILL)


def _fork_on_request():
    os.environ["DJANGO_SETTINGS_MODULE"] = "larp.site.settings"
    django.setup()
    for module in ("larp.site.cli.serve", "larp.site.urls"):
        import_module(module)
    for line in sys.stdin:
        arguments, log = json.loads(line)
        if (child := os.fork()) == 0:
            descriptor = os.open(log, os.O_WRONLY)
            os.dup2(descriptor, 1)
            os.dup2(descriptor, 2)
            sys.exit(main(arguments))
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    _fork_on_request()
