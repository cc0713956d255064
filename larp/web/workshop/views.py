from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from dueling.appraisal.report import appraise
from dueling.rules import Movement, MovementError
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.core.refusals import Conflict
from larp.core.transactions import writing
from larp.grimoire import services
from larp.grimoire.icons import FORMULA_ICONS
from larp.grimoire.models import Formula
from larp.grimoire.queries import get_formula
from larp.web.forms import Values, changed_values, form_page, posted
from larp.web.pages import FORM, campaign_page, go, local_next, page_url, write
from larp.web.workshop.codes import suggest_code
from larp.web.workshop.forms import DESIGN_FIELDS, DesignFields, ErratumForm, NewFormulaForm


class _Overtaken(Conflict):
    """Someone else has changed the same fields since the form was opened."""

    def __init__(self, current: Values) -> None:
        fields = {
            name: [
                f"Someone changed this to “{value}” after you opened the page. "
                "Save again to replace that with yours."
            ]
            for name, value in current.items()
        }
        super().__init__("stale_form", "Someone else has changed this formula.", fields=fields)
        self.current = current


@campaign_page(Role.PLAYER)
def workshop(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = DesignFields(initial=_design_in(request), use_required_attribute=False)
    return render(request, "workshop/sandbox.html", {"form": form})


@campaign_page(Role.STAFF, FORM)
def new_formula(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    initial = _design_in(request)
    if "name" in initial:
        initial["code"] = suggest_code(viewer, initial["name"])
    with suppress(MovementError):
        initial["cost"] = appraise(Movement.parse(initial.get("movement", ""))).suggested_cost
    onward = local_next(request)

    def save(values: Values) -> HttpResponse:
        formula = write(request, services.create_formula, viewer, values)
        messages.success(request, f"The {formula} is now a formula, with the code {formula.code}.")
        if not onward:
            return go(viewer, "formula", formula.code)
        address = urlsplit(onward)
        query = [pair for pair in parse_qsl(address.query) if pair[0] != "formula"]
        query.append(("formula", formula.code))
        return HttpResponseRedirect(address._replace(query=urlencode(query)).geturl())

    form = NewFormulaForm(posted(request), initial=initial)
    back = onward or page_url(viewer, "formulas")
    return form_page(request, form, save, "workshop/formula.html", back=back)


@campaign_page(Role.STAFF, FORM)
def edit_formula(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    formula = get_formula(viewer, code)
    form = ErratumForm(posted(request), formula)

    def save(values: Values) -> HttpResponse:
        changes = changed_values(form)
        changes.pop("note", None)
        if not changes:
            raise Conflict(
                "no_change", "Nothing has been changed, so there is no erratum to issue."
            )
        seen = {name: form.opened_with(name) for name in changes}
        try:
            saved = write(request, _issue_erratum, viewer, formula, changes, seen, values["note"])
        except _Overtaken as clash:
            form.take_as_seen(clash.current)
            raise
        messages.success(request, f"The erratum to the {saved} is issued.")
        return go(viewer, "formula", formula.code)

    back = page_url(viewer, "formula", formula.code)
    return form_page(request, form, save, "workshop/formula.html", formula=formula, back=back)


@writing()
def _issue_erratum(
    viewer: Viewer, formula: Formula, changes: Values, seen: Mapping[str, str], note: str
) -> Formula:
    card = get_formula(viewer, formula.code).card()
    overtaken = {
        name: card[name]
        for name, value in changes.items()
        # Split, since a browser sends line breaks in its own way.
        if str(card[name]).split() not in (seen[name].split(), str(value).split())
    }
    if overtaken:
        raise _Overtaken(overtaken)
    return services.revise_formula(viewer, formula, changes, note)


def _design_in(request: HttpRequest) -> Values:
    design = {name: request.GET[name] for name in DESIGN_FIELDS if request.GET.get(name)}
    if design.get("icon") not in FORMULA_ICONS:
        design.pop("icon", None)
    return design
