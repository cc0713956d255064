"""The backup that is kept of each release, and the record of what it holds.

A record names its tables, its columns and its last ids, and is checked against those alone. So
a later migration may add tables, columns and rows, and may change or remove none.
"""

import hashlib
import json
import lzma
import re
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from uuid import UUID

FOLDER = Path(__file__).with_name("releases")
# It opens the demo's organiser in these files, and nowhere else.
ORGANISERS_LINK = "/in/#a-link-printed-by-an-earlier-release"
# These belong to one machine, or are made anew by a restore.
_NOT_RESTORED = ("sqlite_", "django_", "auth_", "axes_", "core_site")


def names():
    return sorted(path.stem for path in FOLDER.glob("*.json"))


def files_of(name):
    return FOLDER / f"{name}.sqlite3.xz", FOLDER / f"{name}.json"


def unpack(name, folder):
    """Returns the backup's path, and its record."""
    packed, record = files_of(name)
    backup = folder / packed.stem
    backup.write_bytes(lzma.decompress(packed.read_bytes()))
    return backup, json.loads(record.read_text(encoding="utf-8"))


def record_of(sqlite):
    record = {}
    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name"
    for table, definition in sqlite.execute(tables).fetchall():
        if not table.startswith(_NOT_RESTORED):
            columns = sqlite.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall()
            shape = {
                "columns": [column for (column,) in columns],
                "json": re.findall(r'JSON_VALID\("(\w+)"\)', definition),
                "last_id": None,
            }
            if '"id" integer' in definition:
                last = sqlite.execute(f'SELECT max(id) FROM "{table}"').fetchone()[0]
                shape["last_id"] = last or 0
            record[table] = measured(sqlite, table, shape)
    return record


def measured(database, table, shape):
    """The shape, with the rows and the digest that a SQLite or PostgreSQL connection has now."""
    columns = shape["columns"]
    wanted = (f'CAST("{c}" AS text)' if c in shape["json"] else f'"{c}"' for c in columns)
    limit = "" if shape["last_id"] is None else f"WHERE id <= {shape['last_id']}"
    rows = sorted(
        json.dumps(
            [
                json.loads(value) if value and column in shape["json"] else _as_in_sqlite(value)
                for column, value in zip(columns, row, strict=True)
            ],
            sort_keys=True,
        )
        for row in database.execute(f'SELECT {", ".join(wanted)} FROM "{table}" {limit}')
    )
    digest = hashlib.sha256("\n".join(rows).encode()).hexdigest()
    return shape | {"rows": len(rows), "digest": digest}


def _as_in_sqlite(value):
    match value:
        case bool():
            return int(value)
        case UUID() | bytes():
            return value.hex if isinstance(value, UUID) else value.hex()
        case datetime():
            return str(value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value)
        case date() | time():
            return str(value)
        case Decimal():
            return int(value) if value == int(value) else float(value)
        case timedelta():
            return value // timedelta(microseconds=1)
    return value
