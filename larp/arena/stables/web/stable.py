"""A character's stable and staff's list of them, and each fighter's pages.

A Classic fighter also has a gear shop, training and a printed card.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.arena.rules import classic
from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.bogles import card
from larp.arena.rules.runes import RUNES, effect
from larp.arena.rules.settings import Settings
from larp.arena.stables import services
from larp.arena.stables.collection import BogleEntry, ClassicEntry, collection_of
from larp.arena.stables.figures import changes_between
from larp.arena.stables.house import arena_settings
from larp.arena.stables.models import LONGEST_NAME, Bogle, ClassicFighter, Fighter
from larp.arena.stables.queries import get_fighter, get_keeper, may_spend, survey
from larp.arena.stables.services import change_fighter
from larp.arena.stables.unlockables import all_unlockables, as_type, types_open_to
from larp.arena.stables.upgrades import experience_wanted, lessons_for, offers_for
from larp.arena.stables.web.house import arena_page
from larp.base.refusals import Refusal
from larp.base.tabletop.fields import Choice, Field, Option, Text
from larp.base.tabletop.stored_values import salvage
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import own_characters, plays
from larp.campaign.dice_forms.questions import Questions
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, flash_result, go, local_next, page_url, write

Kind = type[Fighter]

_SHELVES = {"weapon": "Weapons", "armour": "Armour", "shield": "Shields"}


@arena_page(Role.PLAYER)
def stable_page(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_keeper(viewer, character_id)
    stable = collection_of(character)
    copies = Counter(stable.runes)
    adopted = {each.row.unlockable_id for each in stable.every_bogle}
    own = own_characters(viewer) if plays(viewer, character) else ()
    context = {
        "character": character,
        "stable": stable,
        "starter_looks": list(TYPES),
        "runes": [(RUNES[key], n, effect(key, stable.settings)) for key, n in copies.items()],
        "runes_to_find": [rune.name for key, rune in RUNES.items() if key not in copies],
        "new_types": [as_type(t) for t in character.unlocked_types.all() if t.pk not in adopted],
        "retired": [e for e in [*stable.every_bogle, *stable.every_classic] if e.row.is_retired],
        "others": [other for other in own if other != character],
    }
    return render(request, "stables/stable.html", context)


@arena_page(Role.PLAYER)
def my_stable(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    own = sorted(own_characters(viewer), key=lambda character: not character.is_active)
    if own:
        return go(viewer, "stable", own[0].uuid)
    return go(viewer, "stables") if viewer.is_staff else render(request, "stables/none.html")


@arena_page(Role.STAFF)
def stable_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rows = all_unlockables(viewer).prefetch_related("holders")
    context = {"types": [(row, as_type(row)) for row in rows], "stables": survey(viewer)}
    return render(request, "stables/list.html", context)


class AdoptForm(forms.Form):
    name = forms.CharField(
        max_length=LONGEST_NAME, required=False, help_text="Leave it empty to be given one."
    )

    def __init__(self, keys: Iterable[str], data: Any) -> None:
        super().__init__(data)
        self.fields["type"] = forms.ChoiceField(choices=[(key, key) for key in keys])


@arena_page(Role.PLAYER, FORM)
def adopt_page(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_keeper(viewer, character_id)
    stable = collection_of(character)
    types = types_open_to(character, stable.settings)

    def save(values: Values) -> HttpResponse:
        bogle = write(request, services.adopt, viewer, character, values["type"], values["name"])
        messages.success(request, f"{bogle} has joined the stable.")
        return go(viewer, "bogle", bogle.uuid)

    return form_page(
        request,
        AdoptForm(types, posted(request)),
        save,
        "stables/adopt.html",
        character=character,
        stable=stable,
        types=[(each, card(each, 1)) for each in types.values()],
    )


@arena_page(Role.PLAYER, BUTTON)
def adopt_starters(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_keeper(viewer, character_id)
    with flash_result(request, "The starters have moved in."):
        write(request, services.adopt_starters, viewer, character)
    return HttpResponseRedirect(local_next(request) or page_url(viewer, "stable", character.uuid))


@arena_page(Role.PLAYER)
def bogle_page(request: HttpRequest, viewer: Viewer, fighter_id: UUID) -> HttpResponse:
    entry = BogleEntry(get_fighter(viewer, Bogle, fighter_id), arena_settings(viewer.campaign))
    context = {
        "entry": entry,
        "fighter": entry.row,
        "gains": entry.next_card and changes_between(entry.card, entry.next_card),
    }
    return render(request, "stables/bogle.html", context)


class NameForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)


@arena_page(Role.PLAYER, FORM)
def rename(request: HttpRequest, viewer: Viewer, fighter_id: UUID, kind: Kind) -> HttpResponse:
    fighter = get_fighter(viewer, kind, fighter_id)
    back = _page_of(viewer, fighter)

    def save(_: Values) -> HttpResponse:
        changes = changed_values(form)
        write(request, change_fighter, viewer, fighter, name=changes.get("name"), seen=changes.seen)
        return HttpResponseRedirect(back)

    form = NameForm(posted(request), initial={"name": fighter.name})
    track_changes(form)
    return form_page(request, form, save, title=f"Rename {fighter}", button="Rename", back=back)


@arena_page(Role.PLAYER, BUTTON)
def retire(request: HttpRequest, viewer: Viewer, fighter_id: UUID, kind: Kind) -> HttpResponse:
    fighter = get_fighter(viewer, kind, fighter_id)
    with flash_result(request, f"{fighter} has retired, and can be brought back at any time."):
        write(request, change_fighter, viewer, fighter, is_retired=True)
    return go(viewer, "stable", fighter.character.uuid)


@arena_page(Role.PLAYER, BUTTON)
def bring_back(request: HttpRequest, viewer: Viewer, fighter_id: UUID, kind: Kind) -> HttpResponse:
    fighter = get_fighter(viewer, kind, fighter_id)
    with flash_result(request, f"{fighter} is back."):
        write(request, change_fighter, viewer, fighter, is_retired=False)
    return HttpResponseRedirect(_page_of(viewer, fighter))


def _page_of(viewer: Viewer, fighter: Fighter) -> str:
    return page_url(viewer, "bogle" if isinstance(fighter, Bogle) else "classic", fighter.uuid)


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
