"""Short battles between the cast, with dice that are the same in every run."""

from random import Random

from larp.arena.battles import services
from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.models import Battle
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.battles.view import BattleView
from larp.arena.rules.opponent import choose_action
from larp.arena.stables.services import adopt

PIT = Terms(board="pit", budget=2)


class Arena:
    """Ysolde, side 0, has the Thump Pip. Marrow, side 1, has the Gnash Grub."""

    def __init__(self, cast):
        self.cast, self.players = cast, (cast.player, cast.rival)
        self.pip = adopt(cast.player, cast.ysolde, "thump", "Pip")
        self.grub = adopt(cast.rival, cast.marrow, "gnash", "Grub")
        self.hers = Lineup((str(self.pip.uuid),), ("mend",))
        self.his = Lineup((str(self.grub.uuid),), ("ward",))

    def challenge(self, terms=PIT, **options):
        cast = self.cast
        options = {"lineup": self.hers} | options
        return services.issue(cast.player, cast.ysolde, cast.marrow, terms, **options)

    def accept(self, challenge, lineup=None):
        cast, lineup = self.cast, lineup or self.his
        return services.accept(cast.rival, challenge, cast.marrow, challenge.version, lineup)

    def battle(self, **options):
        return self.accept(self.challenge(**options)).battle

    def against_computer(self, terms=PIT):
        return services.start_against_computer(self.cast.player, self.cast.ysolde, terms, self.hers)

    def next_action(self, battle):
        """The arguments of `services.act` for a good move by whoever is to act."""
        state = state_of(battle)
        action = choose_action(state, Random(0)).as_json()
        return self.players[state.side], battle, fresh(battle).number, action

    def play(self, battle, until=lambda state: False):
        while (state := state_of(battle)).side is not None and not until(state):
            services.act(*self.next_action(battle))
        return fresh(battle)

    def to_fight(self, battle):
        return self.play(battle, lambda state: state.phase == "fight")

    def to_attack(self, battle):
        return self.play(battle, lambda state: choose_action(state, Random(0)).kind == "attack")

    def records(self):
        """Pip's and Grub's: battles, wins and experience."""
        for each in (self.pip, self.grub):
            each.refresh_from_db()
        return [(each.battles, each.wins, each.experience) for each in (self.pip, self.grub)]


def fresh(battle):
    return Battle.objects.get(pk=battle.pk)


def state_of(battle):
    return LoadedBattle(fresh(battle)).state


def view_of(viewer, battle):
    return BattleView(viewer, LoadedBattle(fresh(battle)))


def concede(viewer, battle, side=None):
    return services.act(viewer, battle, 0, {"kind": "concede"}, side)
