"""Where one division stands, worked out from its rows. It makes no queries."""

from dueling.tournaments.divisions.base import Division
from dueling.tournaments.divisions.knockout import Knockout
from dueling.tournaments.divisions.round_robin import RoundRobin
from dueling.tournaments.divisions.swiss import Swiss
from dueling.tournaments.models import Tournament

__all__ = ["KINDS", "Division", "Knockout", "RoundRobin", "Swiss"]

KINDS: dict[str, type[Division]] = {
    Tournament.Format.SWISS: Swiss,
    Tournament.Format.ROUND_ROBIN: RoundRobin,
    Tournament.Format.KNOCKOUT: Knockout,
}
