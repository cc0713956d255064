"""A new battle, in two pages: its terms, then the teams."""

from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.arena.battles import services
from larp.arena.battles.queries import get_battle
from larp.arena.battles.terms import Lineup
from larp.arena.battles.web.forms import (
    COMPUTER,
    GUEST,
    PHONES,
    SEATED,
    SHARED,
    PlanForm,
    Squad,
    TeamsForm,
    rematch_values,
)
from larp.arena.stables.house import arena_settings
from larp.arena.stables.web.pages import arena_page
from larp.base.refusals import NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, go, page_url, write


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
