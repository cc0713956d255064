"""Making a tournament, and who is in it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from dueling.tournaments import queries, services
from dueling.tournaments.services.lifecycle import DETAILS
from dueling.tournaments.web.forms import DetailsForm, EntryForm, TournamentForm
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write


def _details(values: Values) -> Values:
    return {name: values[name] for name in DETAILS if name in values}


def _details_and_terms(form: DetailsForm) -> Values:
    terms = {"terms": form.terms()} if isinstance(form, TournamentForm) else {}
    return _details(form.cleaned_data) | terms


@campaign_page(Role.REFEREE, FORM)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TournamentForm(viewer, posted(request))

    def save(values: Values) -> HttpResponse:
        made = write(request, services.create_tournament, viewer, _details(values), form.terms())
        return go(viewer, "tournament", made.uuid)

    context = {"title": "New tournament", "button": "Open for entries"}
    back = page_url(viewer, "tournaments")
    return form_page(request, form, save, "tournaments/form.html", back=back, **context)


@campaign_page(Role.REFEREE, FORM)
def edit(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    tournament = queries.get_tournament(viewer, tournament_id)
    if tournament.started_at:
        initial = {"name": tournament.name, "rounds": tournament.rounds}
        form, template = DetailsForm(posted(request), initial=initial), "form.html"
        if not tournament.is_swiss:
            del form.fields["rounds"]
    else:
        form = TournamentForm(viewer, posted(request), tournament)
        template = "tournaments/form.html"
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        changes = changed_values(form, _details_and_terms)
        terms = changes.pop("terms", None)
        if isinstance(form, TournamentForm) and form.has_unknown_bans:
            # The page says that saving lifts them.
            terms = form.terms()
        write(request, services.update_tournament, viewer, tournament, changes, terms)
        return go(viewer, "tournament", tournament_id)

    title, back = f"Edit {tournament}", page_url(viewer, "tournament", tournament_id)
    return form_page(request, form, save, template, title=title, button="Save", back=back)


@campaign_page(Role.REFEREE, BUTTON)
def stop(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    tournament = queries.get_tournament(viewer, tournament_id)
    with flash_result(request, f"{tournament} has been stopped."):
        write(request, services.stop, viewer, tournament)
    return go(viewer, "tournament", tournament_id)


@campaign_page(Role.PLAYER, FORM)
def enter(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    entered = [entry.character_id for entry in state.entries if not entry.has_withdrawn]
    form = EntryForm(viewer, posted(request), entered)

    def save(values: Values) -> HttpResponse:
        characters = list(values["characters"])
        write(request, services.enter, viewer, state.tournament, characters)
        messages.success(request, f"Entered: {', '.join(map(str, characters))}.")
        return go(viewer, "tournament", tournament_id)

    context = {"state": state, "tournament": state.tournament}
    return form_page(request, form, save, "tournaments/enter.html", **context)


@campaign_page(Role.PLAYER, BUTTON)
def withdraw(
    request: HttpRequest, viewer: Viewer, tournament_id: UUID, entry_id: UUID
) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    with flash_result(request, "Withdrawn."):
        entry = queries.get_entry(viewer, state, entry_id)
        write(request, services.withdraw, viewer, state.tournament, entry)
    return go(viewer, "tournament", tournament_id)
