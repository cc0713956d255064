"""The duel's share of the demo."""

import json
import tomllib
from importlib import resources

from dueling.challenges import services as challenge_services
from dueling.challenges.praxis import circle_of
from dueling.demo.lessons import add_lessons
from dueling.demo.phones import add_phone_duels
from dueling.demo.practice import add_practice
from dueling.demo.reviews import add_reviews
from dueling.duels import services as duel_services
from dueling.duels.seats import seat
from dueling.duels.terms import Terms
from dueling.lab.questions import LabQuestion
from dueling.lab.services import keep_finished_run
from dueling.puzzles.models import Attempt
from dueling.puzzles.stock import stock
from dueling.records.score_sheets import Paper, enter_duel
from dueling.rules.status import Status
from dueling.tournaments import queries
from dueling.tournaments import services as tournament_services
from dueling.tournaments.models import Tournament
from dueling.traditions.services import create_tradition
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

_CAUSEWAY = {
    "name": "Causeway",
    "start": {"e1": "white wizard", "e8": "black wizard"}
    | dict.fromkeys(["b2", "c3", "d3", "e3", "f3", "g2"], "white pawn")
    | dict.fromkeys(["b7", "c6", "d6", "e6", "f6", "g7"], "black pawn"),
    "summoning": "muster",
    "summon_ranks": [1, 2],
    "cap": 4,
    "base_pool": 4,
    "salute": True,
    "double_step": False,
    "promotion": "cast",
    "stalemate": "loss",
}

# White, Black and the winner, by a word of their names.
_RANKED_RESULTS = (
    ("Ysolde", "Brannoch", "white"),
    ("Marrow", "Gudrun", "white"),
    ("Oriel", "Sefa", "white"),
    ("Averil", "Ysolde", "white"),
    ("Zahir", "Teodor", "black"),
    ("Marrow", "Ysolde", "white"),
    ("Gudrun", "Oriel", None),
    ("Sefa", "Ysolde", "black"),
    ("Averil", "Marrow", "black"),
    ("Pell", "Oriel", "white"),
    ("Ysolde", "Gudrun", None),
    ("Brannoch", "Zahir", "black"),
    ("Ysolde", "Teodor", "white"),
    ("Averil", "Gudrun", "white"),
    ("Marrow", "Oriel", "black"),
    ("Dacian", "Sefa", "white"),
    ("Ysolde", "Averil", "white"),
    ("Gudrun", "Brannoch", "white"),
    ("Pell", "Marrow", "black"),
    ("Oriel", "Ysolde", "white"),
    ("Averil", "Dacian", "white"),
    ("Zahir", "Ysolde", "black"),
)

_SHEET = Paper(
    white_summons="1 steed @ b2  2 sylph @ f2  3 golem @ e2",
    black_summons="1 chimera @ b7  2 mammoth @ f7  3 basilisk @ g7",
    moves="""1. D1-D3 D8-D6
2. B2-C4 C8-C6
3. G1-G3 H8-H6
4. A1-A3 A8-A6""",
    result="draw_by_agreement",
)

# Each field is in order of skill: the earlier name wins.
_KNOCKOUT = (
    "Gudrun Ninefingers",
    "Marrow the Patient",
    "Ysolde Varrow",
    "Oriel Saltmarsh",
    "Lady Averil Crake",
)
_SWISS = (
    "Teodor Ash",
    "Ysolde Varrow",
    "Wren Underbough",
    "Éowa Lindqvist",
    "Mirelle Sool",
    "Fenn Two-Coats",
    "Pim Candlewick",
)
_KEPT_APART = ("Mirelle Sool", "Pim Candlewick")
_PLAYERS_OWN = "Ysolde Varrow"


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff, referee = crew[Role.STAFF], crew[Role.REFEREE]
    add_practice(crew[Role.PLAYER])
    add_lessons(crew[Role.PLAYER])
    _add_puzzles(crew[Role.PLAYER])
    _add_puzzles(staff)
    _add_tradition(staff)
    _add_ranked_results(referee)
    _add_paper_duels(referee)
    _add_tournaments(referee)
    _add_duels(referee)
    add_reviews(staff)
    add_phone_duels(referee)
    _add_challenges(referee)
    _add_lab_runs(staff)


def _add_puzzles(solver: Viewer) -> None:
    """Two of the stock, already solved. Solving them through the services would start a search."""
    outcomes = (Attempt.Outcome.SOLVED, Attempt.Outcome.HELPED)
    Attempt.objects.bulk_create(
        Attempt(member=solver.member, puzzle=puzzle.uuid, outcome=outcome)
        for puzzle, outcome in zip(stock(), outcomes, strict=False)
    )


def _add_tradition(staff: Viewer) -> None:
    create_tradition(staff, _CAUSEWAY, "A short duel behind a wall of pawns")


def _add_ranked_results(referee: Viewer) -> None:
    """Ranked results from earlier evenings, reported with no moves."""
    terms = Terms(is_ranked=True)
    by_word = {
        word: each for each in referee.campaign.characters.all() for word in each.name.split()
    }
    seats = {word: seat(by_word[word]) for word in {w for row in _RANKED_RESULTS for w in row[:2]}}
    for white, black, winner in _RANKED_RESULTS:
        duel = duel_services.begin_duel(referee, seats[white], seats[black], terms)
        duel_services.end_duel(referee, duel, 0, Status.REPORTED, winner)


def _add_paper_duels(referee: Viewer) -> None:
    """Duels that were played on wood and entered afterwards. They fill the player's bestiary."""
    ysolde, ilse, wren, fenn = (
        referee.campaign.characters.get(name__startswith=name)
        for name in ("Ysolde", "Ilse", "Wren", "Fenn")
    )
    enter_duel(referee, ysolde, ilse, Terms(), _SHEET)
    enter_duel(referee, wren, fenn, Terms(), Paper(result="white"))


def _add_tournaments(referee: Viewer) -> None:
    """A small knockout that has finished, and a Swiss in its second round."""
    cup = _open_tournament(referee, "The Lantern Cup", Tournament.Format.KNOCKOUT, _KNOCKOUT)
    for _ in range(3):
        _play_round(referee, cup, _KNOCKOUT)
    swiss = _open_tournament(referee, "The Tallow Fen Open", Tournament.Format.SWISS, _SWISS)
    _play_round(referee, swiss, _SWISS)
    entries = {str(entry): entry for entry in swiss.entries.all()}
    tournament_services.keep_apart(referee, swiss, *(entries[name] for name in _KEPT_APART))
    _play_round(referee, swiss, _SWISS, most=1)


def _open_tournament(referee: Viewer, name: str, kind: str, field: tuple[str, ...]) -> Tournament:
    terms = Terms(is_ranked=True, clock_seconds=600, increment_seconds=5)
    tournament = tournament_services.create_tournament(
        referee, {"name": name, "format": kind}, terms
    )
    characters = list(referee.campaign.characters.filter(name__in=field))
    return tournament_services.enter(referee, tournament, characters)


def _play_round(
    referee: Viewer, tournament: Tournament, field: tuple[str, ...], most: int | None = None
) -> None:
    tournament_services.pair_next(
        referee, tournament, queries.get_state(referee, tournament.uuid).version
    )
    waiting = [p for p in queries.get_state(referee, tournament.uuid).pairings if p.is_waiting]
    # In an unfinished round, the demo's player has a game to open.
    waiting.sort(key=lambda pairing: _PLAYERS_OWN in map(str, pairing.entries))
    for pairing in waiting[:most]:
        white, black = (field.index(str(entry)) for entry in pairing.entries)
        tournament_services.enter_result(referee, pairing, "white" if white < black else "black")


def _add_duels(referee: Viewer) -> None:
    """The demo's duels. Their actions are written out, since choosing them would slow the start."""
    by_name = {character.name: character for character in referee.campaign.characters.all()}
    text = resources.files(__package__).joinpath("duels.toml").read_text(encoding="utf-8")
    for row in tomllib.loads(text)["duels"]:
        white, black, actions = by_name[row["white"]], by_name[row["black"]], row["actions"].split()
        duel = duel_services.start_duel(referee, white, black, row["tradition"])
        for after, action in enumerate(actions):
            duel = duel_services.play(referee, duel, after, action)
        if ending := row.get("ending"):
            verdict = ending["status"], ending.get("winner"), ending.get("reason", "")
            duel_services.end_duel(referee, duel, len(actions), *verdict)


def _add_challenges(referee: Viewer) -> None:
    """A challenge that waits for the player's terms, and a Praxis that falls short."""
    cast = {character.name: character for character in referee.campaign.characters.all()}
    fenn = cast["Fenn Two-Coats"]
    assert fenn.player is not None
    challenge_services.issue(Viewer.of(fenn.player), fenn, cast["Ysolde Varrow"])

    terms = Terms(
        level_pools=True,
        clock_seconds=600,
        increment_seconds=5,
        stake_story="The loser tends the ninth lantern until dawn",
    )
    tired = challenge_services.record(referee, cast["Brannoch"], cast["Ilse of Tallow Fen"], terms)
    circle = circle_of(tired)
    cards = [(place.character, place.expected_on_card) for place in circle.places]
    challenge_services.confirm(referee, tired, cards, circle.today.uuid)
    challenge_services.offer(Viewer.of(fenn.player), fenn, cast["Sunniva Reed"])


def _add_lab_runs(staff: Viewer) -> None:
    """Finished runs, as `bonecaster lab --json` printed them. See docs/developing.md."""
    stored = resources.files(__package__).joinpath("lab_runs.jsonl")
    for run in map(json.loads, stored.read_text(encoding="utf-8").splitlines()):
        keep_finished_run(staff, LabQuestion.from_json(run["inputs"]), run["report"])
