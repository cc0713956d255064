"""The demo as a hosted site: two workers, on a PostgreSQL cluster of their own."""

import threading
from contextlib import closing, contextmanager, suppress

import psutil
import psycopg

from larp.site.bench.postgres import Cluster
from tests.faults import releases
from tests.faults.waiting import wait_until
from tests.server import Server, bonecaster


class HostedServer(Server):
    def __init__(self, folder, cluster):
        variables = {"DATABASE_URL": f"{cluster.url}postgres"}
        super().__init__(folder / "data", "--workers", "2", variables=variables)
        self.cluster = cluster
        self.backup, _ = releases.unpack(releases.names()[-1], folder)

    def demo_link(self, role):
        """Whatever the role, since the backup has a link for the organiser alone."""
        return releases.ORGANISERS_LINK

    def run(self, *arguments):
        return bonecaster(self.data, *arguments, variables=self.variables)

    def workers(self):
        forked = self.processes("--multiprocessing-fork")
        return [each for each in forked if each.ppid() == self.process.pid]

    def processes(self, argument):
        """Those of its own that were started with this argument."""
        found = []
        for each in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                found += [each] * (argument in each.cmdline())
        return found

    def psql(self):
        """A session that is not the site's."""
        return psycopg.connect(self.variables["DATABASE_URL"], autocommit=True)

    @contextmanager
    def database_down(self):
        self.cluster.stop()
        try:
            yield
        finally:
            self.cluster.start()


@contextmanager
def hosted(folder, cluster_folder):
    cluster = Cluster(cluster_folder)
    cluster.start()
    try:
        server = HostedServer(folder, cluster)
        restored = server.run("restore", server.backup, "--yes")
        assert restored.returncode == 0, restored.stderr
        with server:
            yield server
    finally:
        cluster.stop()


class Watcher:
    """A live page. Like a browser, it opens its stream again whenever that ends or is refused."""

    def __init__(self, client, topic):
        self._client, self._path = client, f"/live/demo/?topics={topic}"
        self.statuses, self.changes = [], 0
        self._closing = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self):
        while not self._closing.wait(0.2):
            with suppress(OSError), closing(self._client.open("GET", self._path)) as connection:
                stream = connection.getresponse()
                self.statuses.append(stream.status)
                while not self._closing.is_set() and (line := stream.readline()):
                    self.changes += line == b"event: change\n"

    def close(self):
        self._closing.set()


def all_hear(watchers, write):
    """Twice over, since a stream that has just opened tells of a change in any case."""
    for _ in range(2):
        before = [watcher.changes for watcher in watchers]
        write()
        for watcher, count in zip(watchers, before, strict=True):
            wait_until(lambda: watcher.changes > count)  # noqa: B023
