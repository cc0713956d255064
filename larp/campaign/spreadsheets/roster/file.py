"""A roster as its file gives it. Reading one takes no lock."""

from dataclasses import dataclass
from functools import cache, partial

from larp.base.tables import Grid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.spreadsheets.files import GUESSED, FileTooLarge, Options, digest_of, read_grid
from larp.campaign.spreadsheets.roster.columns import heads_characters, is_heading
from larp.campaign.spreadsheets.roster.targets import Targets

# Every other write waits while a roster is saved.
MOST_ROSTER_ROWS = 5_000


@dataclass(frozen=True)
class Roster:
    grid: Grid
    options: Options
    digest: str

    def __str__(self) -> str:
        # Part of an operation's fingerprint.
        return f"roster {self.digest}"


def read_roster(viewer: Viewer, data: bytes, options: Options = GUESSED) -> Roster:
    """Read a roster, or refuse the file. What its columns and cells mean is the plan's to say."""
    grid = roster_layout(viewer, data, options)
    if len(grid.rows) > MOST_ROSTER_ROWS:
        raise FileTooLarge(
            f"The file has {len(grid.rows):,} rows, and a roster may have {MOST_ROSTER_ROWS:,}. "
            "Split it into smaller files."
        )
    return Roster(grid, options, digest_of(data, options))


def roster_layout(viewer: Viewer, data: bytes, options: Options = GUESSED) -> Grid:
    viewer.require(Role.STAFF)
    targets = Targets(viewer)
    is_characters = cache(partial(heads_characters, targets))
    is_known = cache(partial(is_heading, targets))
    return read_grid(
        data, is_known, lambda cells: any(map(is_characters, filter(None, cells))), options
    )
