"""Classic fighters: recruiting, the gear shop, training and the printed card."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.arena.rules import classic
from larp.arena.rules.settings import Settings
from larp.arena.stables import services
from larp.arena.stables.collection import ClassicEntry, collection_of
from larp.arena.stables.house import arena_settings
from larp.arena.stables.models import LONGEST_NAME, ClassicFighter
from larp.arena.stables.queries import get_fighter, get_keeper, may_spend
from larp.arena.stables.upgrades import experience_wanted, lessons_for, offers_for
from larp.arena.stables.web.pages import arena_page
from larp.base.refusals import Refusal
from larp.base.tabletop.fields import Choice, Field, Option, Text
from larp.base.tabletop.stored_values import salvage
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.dice_forms.questions import Questions
from larp.campaign.web.forms import posted
from larp.campaign.web.pages import BUTTON, FORM, flash_result, go, page_url, write

_SHELVES = {"weapon": "Weapons", "armour": "Armour", "shield": "Shields"}


@arena_page(Role.PLAYER, FORM)
def recruit_page(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_keeper(viewer, character_id)
    stable = collection_of(character)
    choices = _choices(stable.settings)
    name = Text("name", "Name", is_required=True, longest=LONGEST_NAME)
    questions, status = Questions([name, *choices], posted(request)), 200
    chosen = salvage(choices, questions.values)
    race, calling, moved = chosen["race"], chosen["calling"], int(chosen["moved"])
    if questions.is_bound and "preview" not in request.POST:
        status = 400
        if questions.is_valid():
            details = questions.values["name"], race, calling, moved
            try:
                fighter = write(request, services.recruit, viewer, character, *details)
            except Refusal as refusal:
                status = questions.refuse(refusal)
            else:
                messages.success(request, f"{fighter} has signed on. Now buy some gear.")
                return go(viewer, "classic", fighter.uuid)
    card = classic.card(classic.Build(race, calling, moved), stable.settings)
    context = {"character": character, "stable": stable, "questions": questions, "card": card}
    return render(request, "stables/recruit.html", context, status=status)


@arena_page(Role.PLAYER)
def fighter_page(request: HttpRequest, viewer: Viewer, fighter_id: UUID) -> HttpResponse:
    entry = _entry(viewer, fighter_id)
    offers = offers_for(entry).values()
    context = {
        "entry": entry,
        "fighter": entry.row,
        "shelves": [
            (title, [offer for offer in offers if offer.item.slot == slot])
            for slot, title in _SHELVES.items()
        ],
        "lessons": lessons_for(entry).values(),
        "experience_wanted": experience_wanted(entry),
        "may_spend": may_spend(viewer, entry.row.character) and not entry.row.is_retired,
    }
    return render(request, "stables/classic.html", context)


@arena_page(Role.PLAYER, BUTTON)
def buy(request: HttpRequest, viewer: Viewer, fighter_id: UUID, item: str) -> HttpResponse:
    return _spend(request, viewer, fighter_id, "Bought and equipped.", services.buy, item)


@arena_page(Role.PLAYER, BUTTON)
def equip(
    request: HttpRequest, viewer: Viewer, fighter_id: UUID, item: str, is_equipped: bool
) -> HttpResponse:
    success = "Equipped." if is_equipped else "Put away."
    return _spend(request, viewer, fighter_id, success, services.equip, item, is_equipped)


@arena_page(Role.PLAYER, BUTTON)
def train(request: HttpRequest, viewer: Viewer, fighter_id: UUID, ability: str) -> HttpResponse:
    return _spend(request, viewer, fighter_id, "Trained.", services.train, ability)


@arena_page(Role.PLAYER)
def one_card(request: HttpRequest, viewer: Viewer, fighter_id: UUID) -> HttpResponse:
    entry = _entry(viewer, fighter_id)
    return _cards(request, entry.row.character, [entry], page_url(viewer, "classic", fighter_id))


@arena_page(Role.PLAYER)
def all_cards(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_keeper(viewer, character_id)
    back = page_url(viewer, "stable", character_id)
    return _cards(request, character, collection_of(character).classics, back)


def _cards(
    request: HttpRequest, character: Character, entries: Sequence[ClassicEntry], back: str
) -> HttpResponse:
    context = {"character": character, "entries": entries, "back": back}
    return render(request, "stables/cards.html", context)


def _entry(viewer: Viewer, fighter_id: UUID) -> ClassicEntry:
    fighter = get_fighter(viewer, ClassicFighter, fighter_id)
    return ClassicEntry(fighter, arena_settings(viewer.campaign))


def _spend(
    request: HttpRequest,
    viewer: Viewer,
    fighter_id: UUID,
    success: str,
    service: Callable[..., ClassicFighter],
    *arguments: object,
) -> HttpResponse:
    fighter = get_fighter(viewer, ClassicFighter, fighter_id)
    with flash_result(request, success):
        write(request, service, viewer, fighter, *arguments)
    return go(viewer, "classic", fighter_id)


def _choices(settings: Settings) -> list[Field]:
    races = [
        Option(key, race.name, help=f"Con\xa0{race.con}, Dex\xa0{race.dex}")
        for key, race in classic.races(settings).items()
    ]
    callings = [
        Option(key, each.name, help=f"Attack\xa0{each.attack}, Defence\xa0{each.defence}")
        for key, each in classic.callings(settings).items()
    ]
    moves = [
        Option(str(n), f"{abs(n)} to {'Con' if n > 0 else 'Dex'}" if n else "None")
        for n in range(settings.most_shift, -settings.most_shift - 1, -1)
    ]
    trade = "Con gives HP and cheaper attacks. Dex gives movement points (MP) and initiative."
    return [
        Choice("race", "Race", races),
        Choice("calling", "Class", callings),
        Choice("moved", "Points moved across", moves, default="0", help=trade),
    ]
