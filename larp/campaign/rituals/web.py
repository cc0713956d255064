from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.web.paging import CappedPaginator
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, own_characters, plays
from larp.campaign.events.days import current_day
from larp.campaign.learning.queries import get_ability, readable
from larp.campaign.learning.web.forms import AbilityForm
from larp.campaign.rituals import queries, services
from larp.campaign.rituals.models import Casting, Ritual
from larp.campaign.web.forms import Values, form_field, form_page, posted, uuid_choice_field
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    local_next,
    write,
)

# They stand under the whole book, and the page is live for staff.
_CASTINGS_A_PAGE = 25


class RitualForm(AbilityForm):
    model = Ritual

    def own_fields(self) -> dict[str, forms.Field]:
        fields, campaign = super().own_fields(), self.viewer.campaign
        fields["bones_needed"].label = f"{campaign.bones_term} needed"
        fields["fatigue_cost"].label = f"{campaign.fatigue_term} cost"
        return fields


class CastForm(forms.Form):
    outcome = forms.ChoiceField(
        label="How did the dominoes fall?",
        choices=Casting.Outcome.choices,
        initial=Casting.Outcome.SUCCESS,
        widget=forms.RadioSelect,
    )
    note = form_field(Casting, "note", help_text="A backlash needs one.")
    # As the page showed it, since the leader takes what is left of it.
    fatigue_cost = forms.IntegerField(required=False)

    def __init__(self, viewer: Viewer, ritual: Ritual, data: Any, leader: str) -> None:
        super().__init__(data)
        leaders = queries.possible_leaders(viewer, ritual)
        self.has_leaders = leaders.exists()
        empty_label = "Choose a character" if viewer.is_referee else None
        field = uuid_choice_field(leaders, initial=leader, empty_label=empty_label)
        # Only these are offered. Of anyone else, the service says why not.
        offered = list(field.widget.choices)
        field.queryset, field.widget.choices = queries.ritualists(viewer), offered
        self.fields["leader"] = field
        self.casters = list(queries.ritualists(viewer)) if ritual.is_cooperative else []
        for each, label in picker_labels(self.casters).items():
            self.fields[str(each.uuid)] = forms.IntegerField(
                label=label, required=False, min_value=0, max_value=ritual.fatigue_cost
            )
        # By the viewer's own cabals alone, since the order must give away nobody else's.
        own = {each.cabal_id for each in own_characters(viewer)} - {None}
        others = [each for each in self.casters if str(each.uuid) != leader]
        self.mates = [self[str(each.uuid)] for each in others if each.cabal_id in own]
        self.strangers = [self[str(each.uuid)] for each in others if each.cabal_id not in own]

    def assistants(self) -> list[tuple[Character, int]]:
        shares = ((each, self.cleaned_data[str(each.uuid)]) for each in self.casters)
        return [(each, fatigue) for each, fatigue in shares if fatigue is not None]


@campaign_page(Role.PLAYER)
def ritual_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    castings = CappedPaginator(queries.visible_castings(viewer), _CASTINGS_A_PAGE)
    page = castings.get_page(request.GET.get("page"))
    today, rituals = current_day(viewer.campaign), list(readable(viewer, Ritual))
    context = {
        "kind": Ritual.kind,
        "abilities": rituals,
        "page": page,
        "rows": [
            (
                each,
                each.state_on(today),
                queries.shares_seen(viewer, each, is_read=each.ritual in rituals),
                queries.undo_refusal(viewer, each) is None,
                queries.records_for_all(viewer, each.shares.all()),
            )
            for each in page
        ],
    }
    return render(request, "rituals/list.html", context)


@campaign_page(Role.PLAYER, FORM)
def cast(request: HttpRequest, viewer: Viewer, ritual_id: UUID) -> HttpResponse:
    ritual = get_ability(viewer, Ritual, ritual_id)
    form = CastForm(viewer, ritual, posted(request), request.GET.get("leader", ""))

    def save(values: Values) -> HttpResponse:
        details = (values["leader"], values["outcome"], values["note"], form.assistants())
        casting = write(request, services.cast, viewer, ritual, *details, values["fatigue_cost"])
        _say_if_recorded(request, casting)
        return _back_from(viewer, casting)

    return form_page(request, form, save, "rituals/cast.html", ritual=ritual)


@campaign_page(Role.PLAYER, BUTTON)
def consent(
    request: HttpRequest, viewer: Viewer, casting_id: UUID, character_id: UUID
) -> HttpResponse:
    casting = queries.get_casting(viewer, casting_id)
    character = get_character(viewer, character_id)
    with flash_result(request):
        _say_if_recorded(request, write(request, services.consent, viewer, casting, character))
    return go(viewer, "sheet", character.uuid)


@campaign_page(Role.REFEREE, BUTTON)
def record(request: HttpRequest, viewer: Viewer, casting_id: UUID) -> HttpResponse:
    return _answer(request, viewer, casting_id, services.record_for_all, "Recorded")


@campaign_page(Role.PLAYER, BUTTON)
def cancel(request: HttpRequest, viewer: Viewer, casting_id: UUID) -> HttpResponse:
    casting = queries.get_casting(viewer, casting_id)
    # The request leaves the sheet. A message would still stand there over the next one.
    with flash_result(request):
        write(request, services.cancel, viewer, casting)
    address = local_next(request)
    return HttpResponseRedirect(address) if address else _back_from(viewer, casting)


@campaign_page(Role.PLAYER, BUTTON)
def undo(request: HttpRequest, viewer: Viewer, casting_id: UUID) -> HttpResponse:
    return _answer(request, viewer, casting_id, services.undo, "Undone")


def _say_if_recorded(request: HttpRequest, casting: Casting) -> None:
    """Announce a recorded casting. One that waits shows on the live sheet, which stays true."""
    if casting.state == Casting.State.RECORDED:
        messages.success(request, f"{casting}. Recorded.")


def _answer(
    request: HttpRequest,
    viewer: Viewer,
    casting_id: UUID,
    service: Callable[[Viewer, Casting], Casting],
    verb: str,
) -> HttpResponse:
    casting = queries.get_casting(viewer, casting_id)
    with flash_result(request, f"{verb}: {casting}."):
        write(request, service, viewer, casting)
    return _back_from(viewer, casting)


def _back_from(viewer: Viewer, casting: Casting) -> HttpResponse:
    own = (share.character for share in casting.shares.all() if plays(viewer, share.character))
    character = next(own, None)
    return go(viewer, "sheet", character.uuid) if character else go(viewer, "rituals")
