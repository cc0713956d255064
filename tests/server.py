"""The real `bonecaster` command, in a process and a data folder of its own."""

import os
import re
import subprocess
import sys
import time
import urllib.request

COMMAND = [sys.executable, "-m", "larp.site.cli"]


def environment(data, variables=None):
    kept = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return kept | {"BONECASTER_DATA": str(data), "PYTHONUTF8": "1"} | (variables or {})


def bonecaster(data, *arguments, variables=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(data, variables),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
        **options,
    )


class Server:
    command = COMMAND

    def __init__(self, data, *flags, variables=None):
        self.variables = variables
        self.data = data
        self.flags = flags
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        if "--workers" in self.flags:
            # Workers would outlive a parent that was killed.
            self.process.terminate()
            self.process.wait(60)
        self.kill()

    def start(self):
        """On a free port the first time, and on the same one after that."""
        self._log = self.data.with_name(f"{self.data.name}.log")
        with self._log.open("w") as log:
            self.process = self.launch(["serve", "--port", str(self.port), *self.flags], log)
        deadline = time.monotonic() + 120
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        with urllib.request.urlopen(f"{self.url}/healthz", timeout=30) as response:
            assert response.status == 200

    def launch(self, arguments, log):
        return subprocess.Popen(
            [*self.command, *arguments],
            env=environment(self.data, self.variables),
            stdout=log,
            stderr=subprocess.STDOUT,
        )

    def kill(self):
        """As a power cut would."""
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup/#\S+", self.output)[0]

    def demo_link(self, role):
        return self.url + re.search(rf"{role.capitalize()} +http\S+(/in/#\S+)", self.output)[1]
