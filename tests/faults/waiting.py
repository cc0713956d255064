import time


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


def backups_of(server):
    """The automatic ones. A search of the whole data folder would trip over a scratch folder."""
    folder = server.data / "demo" if "--demo" in server.flags else server.data
    return list(folder.glob("backups/bonecaster-*.sqlite3"))
