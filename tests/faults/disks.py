"""Two ways to leave a server no room to write."""

import errno
import shutil
import subprocess
from contextlib import contextmanager, suppress

import psutil
import pytest


class SmallDisk:
    """A file system of its own, which really fills."""

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def full(self, server):
        ballast = self.folder / "ballast"
        with ballast.open("wb", buffering=0) as file, pytest.raises(OSError) as caught:  # noqa: PT011, PT012
            while True:
                file.write(bytes(1 << 20))
        assert caught.value.errno == errno.ENOSPC
        try:
            yield
        finally:
            ballast.unlink()


class FileSizeLimit:
    """For where nothing may be mounted: no file of the server's can be written to."""

    def __init__(self, folder):
        self.folder = folder
        self._resource = pytest.importorskip("resource")
        if not hasattr(self._resource, "prlimit"):
            pytest.skip("This system can neither mount a small disk nor limit a process.")

    @contextmanager
    def full(self, server):
        process, kind = psutil.Process(server.process.pid), self._resource.RLIMIT_FSIZE
        before = self._resource.prlimit(process.pid, kind)

        def limit_to(limits):
            for each in [process, *process.children(recursive=True)]:
                with suppress(ProcessLookupError):
                    self._resource.prlimit(each.pid, kind, limits)

        limit_to((0, before[1]))
        yield
        limit_to(before)


@contextmanager
def small_disk(folder, megabytes=48):
    """A tmpfs if this user may mount one, or else the limit."""
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "bonecaster-test", folder]
    if (
        not shutil.which("mount")
        or subprocess.run(mount, capture_output=True, check=False).returncode
    ):
        yield FileSizeLimit(folder)
        return
    try:
        yield SmallDisk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
