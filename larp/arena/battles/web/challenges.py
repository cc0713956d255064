"""A challenge's page, which follows it live and leads to the field, and what is done from it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.arena.battles import services
from larp.arena.battles.access import may_call_off, voices
from larp.arena.battles.lineups import muster
from larp.arena.battles.models import BattleChallenge
from larp.arena.battles.queries import get_challenge
from larp.arena.battles.terms import Terms
from larp.arena.battles.view import Party, parties_of
from larp.arena.battles.web.forms import ChallengeTermsForm, Squad, TeamsForm, terms_values
from larp.arena.rules import modes
from larp.arena.rules.cards import Card
from larp.arena.rules.settings import Settings
from larp.arena.stables.house import arena_settings
from larp.arena.stables.web.pages import arena_page
from larp.base.refusals import Forbidden
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, flash_result, go, page_url, write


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
