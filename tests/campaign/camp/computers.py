"""A hosted site and its laptops in one process. The test's own database is the hosted site's."""

from contextlib import contextmanager
from uuid import uuid4

from django.test import Client, override_settings

from larp.base.transactions import writing
from larp.campaign.backups import databases
from larp.campaign.backups.restoring import checked_copy, restore
from larp.campaign.backups.snapshots import write_backup
from larp.campaign.camp import laptop_keys, on_laptop, protocol, trips

URL = "https://larp.example.org"


def send_away():
    """Make a hosted site read-only, as a laptop that takes it does."""
    with writing():
        trips.begin(uuid4())
        trips.settle()


def restore_here(file):
    with checked_copy(file) as copy:
        restore(copy)


class Computer:
    """Whatever runs inside `with computer():` has its database, data folder and secret key."""

    def __init__(self, folder, *, is_hosted=False, database=None):
        self.folder, self._database = folder, database
        self._settings = {"DATA_FOLDER": folder, "HOSTED": is_hosted, "SECRET_KEY": str(folder)}
        folder.mkdir(exist_ok=True)
        if database is None:
            write_backup(folder / "site.sqlite3")

    @contextmanager
    def __call__(self):
        file = self.folder / "site.sqlite3"
        database = (
            databases.as_default(self._database) if self._database else databases.opened(file)
        )
        with override_settings(**self._settings), database:
            yield

    def back_up(self):
        with self():
            write_backup(file := self.folder / f"{uuid4()}.sqlite3")
        return file

    def restore(self, file):
        with self():
            restore_here(file)

    def press(self, service):
        with self():
            return service(lambda *progress: None)

    def pair(self, host, owner):
        with host():
            code = laptop_keys.issue_code(owner, self.folder.name)
        with self():
            on_laptop.pair(f"{URL}/camp/pair/#{code}")


class Network:
    """Stands in for the socket. A hook, by step, runs before or after its next request."""

    def __init__(self, host):
        self.host, self.before, self.after, self.steps = host, {}, {}, []
        self.version = protocol.version()

    def post(self, key, path, body):
        self.steps.append(step := path.split("/")[3])
        body = self.before.pop(step, lambda body: None)(body) or body
        headers = {"Authorization": f"Bearer {key}", protocol.VERSION_HEADER: self.version}
        with self.host():
            reply = Client().post(path, body, "application/octet-stream", headers=headers)
        content = self.after.pop(step, lambda content: None)(reply.content) or reply.content
        return reply.status_code, content


def cut(content):
    raise ConnectionResetError
