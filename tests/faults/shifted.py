"""A server whose system clock can be set while it runs. No other process's is touched."""

import subprocess
import sys
import threading
from datetime import timedelta

import time_machine

from larp.site.cli import main
from tests.server import Server, environment


class ShiftedServer(Server):
    def launch(self, arguments, log):
        return subprocess.Popen(
            [sys.executable, "-m", __name__, *arguments],
            env=environment(self.data, self.variables),
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=subprocess.PIPE,
            bufsize=0,
        )

    def shift(self, **by):
        self.process.stdin.write(b"%d\n" % timedelta(**by).total_seconds())
        # Anything else here is an error that the server has logged.
        assert self.process.stderr.readline().strip() == b"shifted"

    def kill(self):
        with self.process:
            super().kill()


def _shift_on_request(traveller):
    for line in sys.stdin:
        traveller.shift(int(line))
        print("shifted", file=sys.stderr, flush=True)


if __name__ == "__main__":
    with time_machine.travel(timedelta()) as traveller:
        threading.Thread(target=_shift_on_request, args=[traveller], daemon=True).start()
        sys.exit(main())
