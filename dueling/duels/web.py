from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from dueling.challenges.queries import open_challenges
from dueling.duels import queries, services
from dueling.duels.loaded import LoadedBoard, LoadedDuel
from dueling.duels.queries import own_sides, partiality
from dueling.duels.table import table_of
from dueling.lessons.queries import is_newcomer
from dueling.table import views
from dueling.table.sides import SIDES
from dueling.topics import duel_topic
from dueling.tournaments.queries import tournament_of
from dueling.traditions.queries import tradition_choices
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.turnout import put_expected_first
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, page_url, paged, write


def pool_choices(
    campaign: Campaign, character: Character, pools: dict[str, int]
) -> Iterator[tuple[str, str, str]]:
    """A key, the kind of magic and its size in words. One who is both kinds of caster has two."""
    terms = {"bones": campaign.bones_term, "mana": campaign.mana_term}
    for kind, pool in (pools or {"": 0}).items():
        size = f"{pool} {terms[kind]}" if kind else "no budget"
        yield f"{character.uuid} {kind}".strip(), kind, size


class NewDuelForm(forms.Form):
    white = forms.ChoiceField(help_text="The challenged, who acts first.")
    black = forms.ChoiceField(help_text="The challenger.")
    tradition = forms.ChoiceField(initial="arcane", widget=forms.RadioSelect)

    def __init__(
        self, duelists: dict[Character, dict[str, int]], data: Any, campaign: Campaign
    ) -> None:
        super().__init__(data)
        self.fields["tradition"].choices = tradition_choices(campaign)  # type: ignore[attr-defined]
        # Someone who is both kinds of caster is listed twice, and so chooses their pool.
        self.seats: dict[str, tuple[Character, str]] = {}
        choices = [("", "Choose a character")]
        for character, pools in duelists.items():
            for key, kind, size in pool_choices(campaign, character, pools):
                self.seats[key] = character, kind
                choices.append((key, f"{character} ({character.player or 'NPC'}): {size}"))
        for side in SIDES:
            self.fields[side].choices = choices  # type: ignore[attr-defined]


@campaign_page(Role.PLAYER)
def duel_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    running = list(queries.visible_duels(viewer, running=True))
    own = [duel for duel in running if own_sides(viewer, duel)]
    calling = queries.visible_duels(viewer).exclude(called_at=None)
    context = {
        "own": own,
        "running": [duel for duel in running if duel not in own],
        "challenges": open_challenges(viewer),
        "is_newcomer": not viewer.is_referee and is_newcomer(viewer),
        "calls": viewer.is_referee and calling.count(),
        "page": paged(request, queries.visible_duels(viewer, running=False)),
    }
    return render(request, "duels/list.html", context)


@campaign_page(Role.REFEREE, FORM)
def new_duel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    duelists = queries.possible_duelists(viewer)
    form = NewDuelForm(duelists, posted(request), viewer.campaign)
    put_expected_first(viewer, *(form.fields[side] for side in SIDES))

    def save(values: Values) -> HttpResponse:
        (white, white_pool), (black, black_pool) = (form.seats[values[s]] for s in SIDES)
        terms = (values["tradition"], white_pool, black_pool)
        duel = write(request, services.start_duel, viewer, white, black, *terms)
        fragment = "#set-up" if "set_up" in request.POST else ""
        return HttpResponseRedirect(page_url(viewer, "duel", duel.uuid) + fragment)

    return form_page(request, form, save, "duels/new.html", has_duelists=len(duelists) > 1)


@campaign_page(Role.PLAYER)
def board(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = queries.get_duel(viewer, duel_id)
    game = LoadedDuel(duel)
    context = {
        "state": table_of(viewer, game),
        "topics": [duel_topic(duel.uuid)],
        "why_not": viewer.is_referee and partiality(viewer, duel.white, duel.black),
        "is_newcomer": bool(own_sides(viewer, duel)) and is_newcomer(viewer),
        "tournament": tournament_of(duel),
        "hosts": [
            (side, character.name)
            for side in SIDES
            if (character := duel.duelist(side)).player_id not in (None, viewer.member.pk)
        ],
    }
    return render(request, "duels/board.html", context)


@campaign_page(Role.PLAYER)
def card(request: HttpRequest, viewer: Viewer, duel_id: UUID, code: str) -> HttpResponse:
    """The card of a piece that has reached the board or is one's own, as a fragment of a page."""
    game = LoadedDuel(queries.get_duel(viewer, duel_id))
    return card_fragment(request, game, own_sides(viewer, game.duel), code)


def card_fragment(
    request: HttpRequest, game: LoadedBoard, sides: Iterable[str], code: str
) -> HttpResponse:
    return render(request, "formulas/card.html", {"formula": views.card(game, sides, code)})
