"""A tournament, run by the cast's referee. Duelists are named A, B, C... in order of seed."""

from string import ascii_uppercase

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.terms import Terms
from dueling.tournaments import queries, services


class Running:
    def __init__(self, cast, kind, size, *, players=(), start=True, terms=None, **details):
        self.cast, self.referee = cast, cast.referee
        values = {"name": "Cup", "format": kind} | details
        self.tournament = services.create_tournament(self.referee, values, terms or Terms())
        self.characters = {
            name: cast.character(name, dict(players).get(name), bones=30 - at)
            for at, name in enumerate(ascii_uppercase[:size])
        }
        services.enter(self.referee, self.tournament, list(self.characters.values()))
        if start:
            self.pair()

    @property
    def state(self):
        return queries.get_state(self.referee, self.tournament.uuid)

    @property
    def division(self):
        return self.state.divisions[0]

    @property
    def winners(self):
        return [str(entry) for entry in self.state.winners]

    @property
    def points(self):
        division = self.division
        return {str(division.entries[row.duelist]): row.points for row in division.standings}

    def waiting(self):
        return [names(pairing) for pairing in self.state.pairings if pairing.is_waiting]

    def game(self, who):
        """The latest game of these duelists."""
        standing = (p for p in reversed(self.state.pairings) if not p.is_set_aside)
        return next(pairing for pairing in standing if set(who) <= set(names(pairing)))

    def pair(self):
        services.pair_next(self.referee, self.tournament, self.state.version)

    def pair_again(self, **options):
        services.pair_again(self.referee, self.tournament, self.state.version, 1, **options)

    def enter(self, name):
        self.characters[name] = self.characters.get(name) or self.cast.character(name, bones=5)
        services.enter(self.referee, self.tournament, [self.characters[name]])

    def entry(self, name):
        return next(entry for entry in self.state.entries if str(entry) == name)

    def withdraw(self, name, viewer=None):
        services.withdraw(viewer or self.referee, self.tournament, self.entry(name))

    def keep_apart(self, who):
        services.keep_apart(self.referee, self.tournament, *map(self.entry, who))

    def swap(self, who, **options):
        pair = map(self.entry, who)
        services.swap(self.referee, self.tournament, self.state.version, *pair, **options)

    def result(self, who, result, reason=""):
        return services.enter_result(self.referee, self.game(who), result, reason)

    def win(self, *winners):
        return [self.result(name, side(self.game(name), name)) for name in winners]

    def rule(self, pairing, winner=None, status="ruling"):
        duel, winner = pairing.duel, winner and side(pairing, winner)
        duels.end_duel(self.referee, duel, LoadedDuel(duel).log.number, status, winner, "On appeal")

    def play_round(self):
        """The better seed wins each game."""
        self.win(*(min(each) for each in self.waiting()))

    def play_out(self):
        self.play_round()
        while self.state.is_due:
            self.pair()
            self.play_round()


def names(pairing):
    return "".join(map(str, pairing.entries))


def side(pairing, name):
    return "white" if str(pairing.white) == name else "black"
