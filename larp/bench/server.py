import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def demo_server() -> Iterator[int]:
    """The real server, in a process of its own. Yields its port."""
    command = [sys.executable, "-m", "larp.cli", "serve", "--demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout is not None
            address = re.search(rb"127\.0\.0\.1:(\d+)", process.stdout.readline())
            if address is None:
                raise RuntimeError("The server did not start.")
            yield int(address[1])
        finally:
            process.terminate()
