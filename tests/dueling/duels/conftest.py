import pytest

from dueling.duels import services
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.table import table


class Table:
    """One duel between the cast's two players. Each request is sent for the newest action."""

    def __init__(self, cast, duel):
        self.cast, self.duel = cast, duel
        self.white, self.black, self.referee = cast.player, cast.rival, cast.referee

    def send(self, service, viewer, *arguments, **options):
        return service(viewer, self.duel, LoadedDuel(self.duel).log.number, *arguments, **options)

    def play(self, *actions):
        for action in actions:
            self.send(services.play, getattr(self, self["to_act"]), action)

    def agree(self, kind, asker):
        self.send(services.make_offer, asker, kind)
        self.send(
            services.answer_offer, self.black if asker == self.white else self.white, "accept"
        )

    def __getitem__(self, name):
        return table(self.referee, self.row)[name]

    @property
    def row(self):
        return Duel.objects.get(pk=self.duel.pk)


@pytest.fixture
def sit(cast):
    return lambda terms: Table(cast, cast.duel_on(terms))
