"""Keep a backup of today's demo, which every later version must restore whole.

    uv run python -m scripts.add_release_backup [NAME]

It is named after the package's version unless told, and never replaces one that is there.
"""

import argparse
import hashlib
import json
import lzma
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from larp.base.data_folder import DATABASE_FILE, read_secret_key
from tests.faults import releases
from tests.server import bonecaster


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("name", nargs="?", default=version("bonecaster"))
    packed, record = releases.files_of(parser.parse_args().name)
    if packed.exists() or record.exists():
        sys.exit(f"{packed.name} is there already, and a release's backup never changes.")
    with TemporaryDirectory(prefix="bonecaster-") as folder:
        backup = _back_up_a_demo(Path(folder))
        with closing(sqlite3.connect(backup)) as database:
            tables = releases.record_of(database)
        releases.FOLDER.mkdir(exist_ok=True)
        packed.write_bytes(lzma.compress(backup.read_bytes()))
    lines = (f"  {json.dumps(table)}: {json.dumps(shape)}" for table, shape in tables.items())
    record.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")
    print(f"Added {packed.name} ({packed.stat().st_size // 1000} KB) and {record.name}.")


def _back_up_a_demo(data: Path) -> Path:
    backup = data / "backup.sqlite3"
    _run(data, "demo")
    secret = releases.ORGANISERS_LINK.partition("#")[2]
    with closing(sqlite3.connect(data / "demo" / DATABASE_FILE)) as database, database:
        database.execute(
            "UPDATE campaigns_accesskey SET secret_hash = ? "
            "WHERE name = 'Demo' AND role = 'organiser'",
            [hashlib.sha256(secret.encode()).hexdigest()],
        )
    _run(data, "--demo", "backup", backup)
    _run(data, "--demo", "verify")
    for private in (read_secret_key(data / "demo"), data, Path.cwd()):
        if str(private).encode() in backup.read_bytes():
            sys.exit("The backup holds the secret key, or a path of this computer.")
    return backup


def _run(data: Path, *arguments: object) -> None:
    result = bonecaster(data, *arguments)
    if result.returncode:
        sys.exit(result.stdout + result.stderr)


if __name__ == "__main__":
    main()
