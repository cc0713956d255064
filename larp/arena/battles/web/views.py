"""The arena's front page, results and rules, a new battle, and a challenge's page.

A new battle takes two pages: its terms, then the teams. A challenge's page follows it live and
leads to the field. The battle's page is only a frame, whose script fetches it from the API.
"""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.arena.art import symbols
from larp.arena.battles import services
from larp.arena.battles.lineups import muster
from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.models import BattleChallenge
from larp.arena.battles.queries import (
    fielders,
    get_battle,
    get_challenge,
    is_awaited,
    may_call_off,
    open_challenges,
    own_battles,
    sides_of,
    visible_battles,
    voices,
)
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.battles.view import BattleView, Party, parties_of
from larp.arena.battles.web.forms import (
    COMPUTER,
    GUEST,
    PHONES,
    SEATED,
    SHARED,
    ChallengeTermsForm,
    PlanForm,
    Squad,
    TeamsForm,
    rematch_values,
    terms_values,
)
from larp.arena.rules import bogles, modes, runes
from larp.arena.rules.cards import Card
from larp.arena.rules.settings import Settings
from larp.arena.stables.collection import collection_of
from larp.arena.stables.house import arena_settings
from larp.arena.stables.web.house import arena_page
from larp.arena.topics import ARENA
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, flash_result, go, page_url, paged, write

MOST_TO_WATCH = 12
RECENT_RESULTS = 6


@arena_page(Role.PLAYER)
def arena(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    own = list(own_battles(viewer, is_over=False))
    others = visible_battles(viewer, is_over=False).exclude(pk__in=[each.pk for each in own])
    newest = list(others[:MOST_TO_WATCH])
    # A referee plays for an NPC, whoever opened its battle.
    own += [each for each in newest if sides_of(viewer, each)]
    character = fielders(viewer).filter(player=viewer.member).first()
    context = {
        "topics": f"{ARENA},{character.uuid}" if character else ARENA,
        "own": [(battle, is_awaited(viewer, battle)) for battle in own],
        "challenges": [
            (each, any(not each.has_accepted(voice) for voice in voices(viewer, each)))
            for each in open_challenges(viewer)
        ],
        "running": [each for each in newest if each not in own],
        "results": visible_battles(viewer, is_over=True)[:RECENT_RESULTS],
        "may_challenge": character or fielders(viewer).exists(),
        "character": character,
        "collection": character and collection_of(character),
    }
    return render(request, "battles/arena.html", context)


@arena_page(Role.PLAYER)
def all_battles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "battles/all.html", {"page": paged(request, visible_battles(viewer))})


@arena_page(Role.PLAYER)
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    settings = arena_settings(viewer.campaign)
    context = {
        "house": settings,
        "types": [
            (kind, [bogles.card(kind, level) for level in range(1, len(kind.levels) + 1)])
            for kind in bogles.types(settings).values()
        ],
        "runes": [(rune, runes.effect(key, settings)) for key, rune in runes.RUNES.items()],
        "goals": [(name, modes.goal(key, settings)) for key, name in modes.MODES.items()],
    }
    return render(request, "battles/rules.html", context)


@arena_page(Role.PLAYER)
def battle(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> HttpResponse:
    fight = LoadedBattle(get_battle(viewer, battle_id))
    context = {
        "view": BattleView(viewer, fight),
        "battle": fight.battle,
        "symbols": symbols.for_script(fight.frozen.cards, fight.frozen.setup.board),
    }
    return render(request, "battles/battle.html", context)


@arena_page(Role.PLAYER)
def new_battle(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked: Values = request.GET.dict()
    if "like" in asked:
        asked = rematch_values(viewer, get_battle(viewer, _battle_id(asked["like"])))
    plan = PlanForm(viewer, arena_settings(viewer.campaign), asked, bind=False)
    return render(request, "battles/new.html", {"form": plan})


@arena_page(Role.PLAYER, FORM)
def choose_teams(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    settings, data = arena_settings(viewer.campaign), posted(request)
    plan = PlanForm(viewer, settings, (request.GET if data is None else data).dict(), bind=True)
    if not plan.is_valid():
        return render(request, "battles/new.html", {"form": plan}, status=400)
    form = TeamsForm(_squads(viewer, plan.cleaned_data), plan.terms, settings, data)
    query, is_challenge = urlencode(plan.answers), plan.cleaned_data["way"] in (PHONES, SHARED)
    return form_page(
        request,
        form,
        lambda _: _begin(request, viewer, plan, form.lineups),
        "battles/teams.html",
        rivals=_rivals(plan.cleaned_data),
        summary=plan.terms.describe(settings),
        carried=plan.answers,
        button="Send the challenge" if is_challenge else "Start the battle",
        here=f"{request.path}?{query}",
        drafting=f"{request.path}?{urlencode(plan.answers | {'teams': 'draft'})}",
        back=f"{page_url(viewer, 'new-battle')}?{query}",
    )


def _battle_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise NotFound("battle") from None


def _guest_name(plan: Values) -> str:
    return plan["guest_name"] or "Guest"


def _rivals(plan: Values) -> str:
    if plan["way"] == SEATED:
        return f"{plan['first']} against {plan['opponent']}"
    unlisted = {COMPUTER: "the computer", GUEST: _guest_name(plan)}
    return f"Against {unlisted.get(plan['way'], plan['opponent'])}"


def _squads(viewer: Viewer, plan: Values) -> list[Squad]:
    def squad(name: str, prefix: str = "", *, is_open: bool = True) -> Squad:
        character = plan[name]
        heading = f"{character}'s team" if character else "Your team"
        return Squad(character, heading, prefix, is_open=is_open)

    if plan["way"] == SEATED:
        # A stable opens only to its player and to staff.
        return [
            squad("first", "first_", is_open=viewer.is_staff),
            squad("opponent", "second_", is_open=viewer.is_staff),
        ]
    if plan["way"] == GUEST:
        return [squad("character"), Squad(None, f"{_guest_name(plan)}'s team", "guest_")]
    return [squad("character")]


def _begin(
    request: HttpRequest, viewer: Viewer, plan: PlanForm, lineups: list[Lineup]
) -> HttpResponse:
    values, terms = plan.cleaned_data, plan.terms
    way, character, opponent = values["way"], values["character"], values["opponent"]
    if way in (PHONES, SHARED):
        pair = character, opponent
        sent = write(request, services.issue, viewer, *pair, terms, way == SHARED, lineups[0])
        return go(viewer, "arena-challenge", sent.uuid)
    if way == COMPUTER:
        battle = write(request, services.start_against_computer, viewer, character, terms, *lineups)
    elif way == GUEST:
        teams = lineups[0], _guest_name(values), lineups[1]
        battle = write(request, services.start_with_guest, viewer, character, terms, *teams)
    else:
        pair = values["first"], opponent
        battle = write(request, services.seat_both, viewer, *pair, terms, *lineups)
    return go(viewer, "battle", battle.uuid)


@arena_page(Role.PLAYER)
def challenge_page(request: HttpRequest, viewer: Viewer, arena_challenge_id: UUID) -> HttpResponse:
    challenge = get_challenge(viewer, arena_challenge_id)
    if challenge.battle:
        return go(viewer, "battle", challenge.battle.uuid)
    settings, parties = arena_settings(viewer.campaign), parties_of(viewer, challenge)
    context = {
        "challenge": challenge,
        "corners": [(party, _cards(party, challenge.terms, settings)) for party in parties],
        "own": [party.character for party in parties if party.is_yours],
        "waited_for": [party.character for party in parties if not party.has_accepted],
        "is_awaited": any(party.is_yours and not party.has_accepted for party in parties),
        "summary": challenge.terms.describe(settings),
        "goal": modes.goal(challenge.terms.mode, settings),
        "board": challenge.terms.board_under(settings),
        "may_call_off": may_call_off(viewer, challenge),
    }
    return render(request, "battles/challenge.html", context)


def _cards(party: Party, terms: Terms, settings: Settings) -> list[Card]:
    if party.lineup is None:
        return []
    cards = muster(party.character, terms, settings).cards
    return [cards[key] for key in party.lineup.fighters if key in cards]


@arena_page(Role.PLAYER, FORM)
def accept(
    request: HttpRequest, viewer: Viewer, arena_challenge_id: UUID, character_id: UUID
) -> HttpResponse:
    challenge, data = get_challenge(viewer, arena_challenge_id), posted(request)
    character = next((c for c in voices(viewer, challenge) if c.uuid == character_id), None)
    if character is None:
        raise Forbidden("Only a character's own player can accept for them.")
    if not challenge.is_pending:
        return _back_to(viewer, challenge)
    version = challenge.version
    if data is not None and data.get("version") != version:
        messages.error(request, "The terms changed while you were choosing. Look at them again.")
        return _back_to(viewer, challenge)
    settings = arena_settings(viewer.campaign)
    chosen = challenge.lineup_of(character) if challenge.has_accepted(character) else None
    squad = Squad(character, f"{character}'s team", lineup=chosen)
    form = TeamsForm([squad], challenge.terms, settings, data)

    def save(_: Values) -> HttpResponse:
        write(request, services.accept, viewer, challenge, character, version, form.lineups[0])
        return _back_to(viewer, challenge)

    rival = next(each for each in challenge.parties if each != character)
    return form_page(
        request,
        form,
        save,
        "battles/teams.html",
        rivals=f"Against {rival}",
        summary=challenge.terms.describe(settings),
        is_shared=challenge.is_shared,
        carried={"version": version},
        button="Keep this team" if chosen else "Accept the challenge",
        here=request.path,
        back=page_url(viewer, "arena-challenge", challenge.uuid),
    )


@arena_page(Role.PLAYER, FORM)
def change_terms(request: HttpRequest, viewer: Viewer, arena_challenge_id: UUID) -> HttpResponse:
    challenge = get_challenge(viewer, arena_challenge_id)
    if not voices(viewer, challenge):
        raise Forbidden("Only the two players can change the terms.")
    if not challenge.is_pending:
        return _back_to(viewer, challenge)
    initial = terms_values(challenge.terms) | {"is_shared": challenge.is_shared}
    form = ChallengeTermsForm(arena_settings(viewer.campaign), posted(request), initial)

    def save(values: Values) -> HttpResponse:
        write(request, services.set_terms, viewer, challenge, form.terms, values["is_shared"])
        return _back_to(viewer, challenge)

    return form_page(request, form, save, "battles/terms.html", challenge=challenge)


@arena_page(Role.PLAYER, BUTTON)
def call_off(request: HttpRequest, viewer: Viewer, arena_challenge_id: UUID) -> HttpResponse:
    challenge = get_challenge(viewer, arena_challenge_id)
    with flash_result(request, "The challenge is off."):
        write(request, services.call_off, viewer, challenge)
        return go(viewer, "arena")
    return _back_to(viewer, challenge)


def _back_to(viewer: Viewer, challenge: BattleChallenge) -> HttpResponse:
    return go(viewer, "arena-challenge", challenge.uuid)
