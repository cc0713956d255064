"""Ranked results from earlier evenings, reported with no moves."""

from dueling.duels import services
from dueling.duels.seats import seat
from dueling.duels.terms import Terms
from dueling.rules.status import Status
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

# White, Black and the winner, by a word of their names.
_RESULTS = (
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


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    referee, terms = crew[Role.REFEREE], Terms(is_ranked=True)
    by_word = {
        word: each for each in referee.campaign.characters.all() for word in each.name.split()
    }
    seats = {word: seat(by_word[word]) for word in {w for row in _RESULTS for w in row[:2]}}
    for white, black, winner in _RESULTS:
        duel = services.begin_duel(referee, seats[white], seats[black], terms)
        services.end_duel(referee, duel, 0, Status.REPORTED, winner)
