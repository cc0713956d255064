"""A duel that the demo's referee has taken on, and one that came back in conflict."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.offline import services
from dueling.offline.sent import SentDuel
from dueling.rules.status import Status
from dueling.table.sides import SIDES
from larp.campaign.campaigns.viewer import Viewer

_MUSTER = ("WRA@d2", "GAR@d7", "STE@f2", "STE@f7", "done", "done")
_ON_WOOD = ("f2e4", "f7e5", "d2a5", "d7d4")


def add_phone_duels(referee: Viewer) -> None:
    services.take_on(referee, _start(referee, "Tamsin Vey", "Brother Quill"))

    duel = _start(referee, "Dacian Thrush", "Zahir al-Miqdad")
    for after, action in enumerate(_MUSTER):
        duels.play(referee, duel, after, action)
    duels.end_duel(referee, duel, len(_MUSTER), Status.REPORTED, "black")
    game, now = LoadedDuel(duel), timezone.now()
    setup = game.setup.to_json()
    # The referee misread the card.
    setup["white"]["grimoire"]["WRA"]["cost"] = 9
    resignation = {"status": Status.RESIGNATION, "winner": "white", "reason": ""}
    white, black = (
        {"character": str(each.uuid), "name": each.name, "draws_on": ""}
        for each in map(duel.duelist, SIDES)
    )
    content = SentDuel(
        duel=str(duel.uuid),
        pairing=None,
        is_separate=False,
        white=white,
        black=black,
        terms=game.terms.to_json(),
        setup=setup,
        steps=[*({"action": action} for action in _MUSTER + _ON_WOOD), resignation],
    )
    began = now - timedelta(minutes=20)
    sending = services.Sending(
        id=uuid4(), revision=1, content=content, started_at=began, ended_at=now, sent_at=now
    )
    services.receive(referee, sending)


def _start(referee: Viewer, *names: str) -> Duel:
    white, black = (referee.campaign.characters.get(name=name) for name in names)
    return duels.start_duel(referee, white, black)
