"""How SQLite is set up."""

# How long to wait for another program. A phone waits 8 s, and must hear why it has waited.
BUSY_SECONDS = 6


def durability_pragmas(version: tuple[int, int, int]) -> str:
    """Pragmas under which this version of SQLite keeps every commit through a power cut.

    WAL is quicker, but is reported to lose a commit now and then before these versions.
    `fullfsync` is for macOS, whose plain `fsync` leaves a commit in the drive's cache.
    """
    has_sound_wal = (
        version >= (3, 51, 3)
        or (3, 50, 7) <= version < (3, 51, 0)
        or (3, 44, 6) <= version < (3, 45, 0)
    )
    if has_sound_wal:
        return "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
    return "PRAGMA journal_mode=DELETE; PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON"
