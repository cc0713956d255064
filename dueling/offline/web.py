"""Taking duels on, and settling those that came back in conflict."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.duels.queries import get_duel, partiality
from dueling.offline import queries, services
from dueling.offline.accounts import phone_account, site_account
from dueling.offline.choices import CHOICES, RULE, Dispute
from dueling.offline.games import Impartiality, open_games
from dueling.offline.models import PhoneCopy
from dueling.table.changes import LONGEST_REASON
from dueling.table.sides import SIDES
from dueling.tournaments.queries import get_any_pairing, get_tournament
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted, submit, uuid_choice_field
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    page_url,
    paged,
    write,
)


class SettlingForm(forms.Form):
    version = forms.CharField(max_length=64)
    choice = forms.ChoiceField(choices=[(each, each) for each in CHOICES])
    verdict = forms.ChoiceField(label="Result", required=False, widget=forms.RadioSelect)
    reason = forms.CharField(max_length=LONGEST_REASON, required=False)

    def __init__(self, copy: PhoneCopy, data: Values | None) -> None:
        super().__init__(data)
        wins = [(side, f"{copy.name_of(side)} wins") for side in SIDES]
        others = [("draw", "Draw"), ("void", "Void")]
        self.fields["verdict"].choices = wins + others  # type: ignore[attr-defined]


class NamingForm(forms.Form):
    BUTTON = "Count it for them, if nothing else is amiss"

    def __init__(self, viewer: Viewer, copy: PhoneCopy, data: Values | None) -> None:
        super().__init__(data)
        for side in SIDES:
            if copy.duelist(side) is None:
                label = f"Who is “{copy.name_of(side)}”?"
                self.fields[side] = uuid_choice_field(viewer.campaign.characters.all(), label=label)


@campaign_page(Role.REFEREE)
def phone_duels(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    impartiality = Impartiality(viewer)
    taken = queries.taken_duels(viewer.campaign).select_related("referee")
    holders = {each.duel_id: each.referee for each in taken}
    games = [
        {
            "game": game,
            "holder": holders.get(game.duel.pk) if game.duel else None,
            "may_referee": impartiality.holds((game.white, game.black)),
        }
        for game in open_games(viewer.campaign)
    ]
    earlier = queries.phone_copies(viewer).exclude(state=PhoneCopy.State.CONFLICT)
    context = {
        "conflicts": queries.conflicts(viewer),
        "taken": [each for each in games if each["holder"]],
        "free": [each["game"] for each in games if each["may_referee"] and not each["holder"]],
        "page": paged(request, earlier),
    }
    return render(request, "offline/phone_duels.html", context)


@campaign_page(Role.REFEREE, BUTTON)
def take_on(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    with flash_result(request):
        write(request, services.take_on, viewer, duel)
        return go(viewer, "offline-board")
    return go(viewer, "phone-duels")


@campaign_page(Role.REFEREE, BUTTON)
def take_on_game(request: HttpRequest, viewer: Viewer, pairing_id: UUID) -> HttpResponse:
    pairing = get_any_pairing(viewer, pairing_id)
    with flash_result(request):
        write(request, services.take_on_game, viewer, pairing)
        return go(viewer, "offline-board")
    return go(viewer, "tournament", pairing.tournament.uuid)


@campaign_page(Role.REFEREE, BUTTON)
def take_on_round(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    tournament = get_tournament(viewer, tournament_id)
    with flash_result(request):
        write(request, services.take_on_round, viewer, tournament)
        return go(viewer, "offline-board")
    return go(viewer, "tournament", tournament_id)


@campaign_page(Role.REFEREE, BUTTON)
def hand_back(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    with flash_result(request, f"{duel} is back on the site."):
        write(request, services.hand_back, viewer, duel)
    return go(viewer, "phone-duels")


@campaign_page(Role.REFEREE, FORM)
def phone_copy(request: HttpRequest, viewer: Viewer, copy_id: UUID) -> HttpResponse:
    copy = queries.find_copy(viewer, copy_id)
    form = SettlingForm(copy, posted(request))

    def save(values: Values) -> HttpResponse:
        write(request, services.settle, viewer, copy, **values)
        return go(viewer, "phone-copy", copy_id)

    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    context: Values = {"copy": copy, "form": form}
    if why := partiality(viewer, *copy.duelists):
        context["partiality"] = why
    else:
        dispute = Dispute(viewer, copy)
        context |= {
            "dispute": dispute,
            "place": dispute.ruled,
            "site": site_account(dispute.ruled),
            "phone": phone_account(dispute.ruled),
            "naming": NamingForm(viewer, copy, None),
            "is_ruling": form.data.get("choice") == RULE,
        }
    return render(request, "offline/phone_copy.html", context, status=outcome)


@campaign_page(Role.REFEREE, BUTTON)
def name_duelists(request: HttpRequest, viewer: Viewer, copy_id: UUID) -> HttpResponse:
    copy = queries.find_copy(viewer, copy_id)

    def save(values: Values) -> HttpResponse:
        write(request, services.name_duelists, viewer, copy, values)
        return go(viewer, "phone-copy", copy_id)

    form, back = NamingForm(viewer, copy, request.POST), page_url(viewer, "phone-copy", copy_id)
    return form_page(request, form, save, title=str(copy), button=NamingForm.BUTTON, back=back)
