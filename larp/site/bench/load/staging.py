"""Fills a site for the load benchmark."""

import math
import random
from itertools import cycle

from django.urls import reverse

from dueling.duels import services
from dueling.duels.loaded import LoadedDuel
from dueling.duels.seats import seat
from dueling.duels.terms import Terms
from dueling.topics import duel_topic
from larp.base.transactions import writing
from larp.campaign.campaigns.models import AccessKey
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.people import displays, keys
from larp.site.bench.load.plan import Board, OpenPage, Plan, Player, Size
from larp.site.bench.relay import long_game
from larp.site.bench.seeding import seed_campaign


@writing()
def stage(size: Size) -> Plan:
    organiser = seed_campaign(size.characters, size.entries)
    luck, traditions = random.Random(1), cycle(("arcane", "running"))
    cast = luck.sample(list(organiser.campaign.characters.select_related("player")), size.phones)
    boards = [
        _open_board(organiser, cast.pop(), cast.pop(), next(traditions), size, luck)
        for _ in range(size.duels)
    ]
    token = keys.create_key(organiser.member, AccessKey.Kind.TOKEN, Role.STAFF, "Bench")
    players = [_player(character) for character in cast]
    pages = _open_pages(organiser) * size.screens
    return Plan(organiser.campaign.slug, keys.secret_of(token) or "", players, boards, pages)


def _open_pages(organiser: Viewer) -> list[OpenPage]:
    link = keys.create_key(organiser.member, AccessKey.Kind.LINK, Role.STAFF)
    staff, tavern = (keys.secret_of(key) or "" for key in (link, displays.issue_display(organiser)))
    slug = organiser.campaign.slug
    paths = (reverse(route, args=[slug]) for route in ("desk", "overview", "boards"))
    return [
        *(OpenPage("/in/", staff, path) for path in paths),
        OpenPage(reverse("follow-display"), tavern, reverse("display")),
    ]


def _player(character: Character) -> Player:
    assert character.player is not None
    link = keys.create_key(character.player, AccessKey.Kind.LINK, Role.PLAYER)
    return Player(str(character.uuid), keys.secret_of(link) or "")


def _open_board(
    referee: Viewer,
    white: Character,
    black: Character,
    tradition: str,
    size: Size,
    luck: random.Random,
) -> Board:
    terms = Terms(tradition=tradition, clock_seconds=3600, increment_seconds=5)
    duel = services.begin_duel(referee, seat(white), seat(black), terms)
    played = size.opening_actions
    length = played + math.ceil(len(size.moments(size.moves, luck)) / size.duels)
    script = [
        ("white" if is_white else "black", str(action))
        for is_white, action in long_game(LoadedDuel(duel).resume(), length, luck)
    ]
    for after, (_, action) in enumerate(script[:played]):
        services.play(referee, duel, after, action)
    seats = {"white": _player(white), "black": _player(black)}
    return Board(str(duel.uuid), duel_topic(duel.uuid), seats, played, script[played:])
