from contextlib import suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from dueling.appraisal.report import appraise
from dueling.rules import Movement, MovementError
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import own_characters
from larp.campaign.formulas import services
from larp.campaign.formulas.icons import FORMULA_ICONS, PLAIN_ICON
from larp.campaign.formulas.queries import get_formula, spare_icon
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, go, local_next, page_url, write
from larp.campaign.workshop.web.codes import suggest_code
from larp.campaign.workshop.web.forms import (
    DESIGN_FIELDS,
    DesignFields,
    ErratumForm,
    NewFormulaForm,
)


@campaign_page(Role.PLAYER)
def workshop(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = DesignFields(initial=design_in(request), use_required_attribute=False)
    proposers = [each for each in own_characters(viewer) if each.is_active]
    return render(request, "workshop/sandbox.html", {"form": form, "proposers": proposers})


@campaign_page(Role.STAFF, FORM)
def new_formula(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    initial = design_in(request)
    if initial.get("icon", PLAIN_ICON) == PLAIN_ICON:
        initial["icon"] = spare_icon(viewer)
    if "name" in initial:
        initial["code"] = suggest_code(viewer, initial["name"])
    with suppress(MovementError):
        initial["cost"] = appraise(Movement.parse(initial.get("movement", ""))).suggested_cost
    if cost := request.GET.get("cost"):
        initial["cost"] = cost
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
    form = ErratumForm(posted(request), formula, request.GET.get("cost", ""))

    def save(_: Values) -> HttpResponse:
        saved = write(request, services.revise_formula, viewer, formula, **form.erratum())
        messages.success(request, f"The erratum to the {saved} is issued.")
        return go(viewer, "formula", formula.code)

    back = page_url(viewer, "formula", formula.code)
    return form_page(request, form, save, "workshop/formula.html", formula=formula, back=back)


def design_in(request: HttpRequest) -> Values:
    """The design that the page's address carries."""
    design = {name: request.GET[name] for name in DESIGN_FIELDS if request.GET.get(name)}
    if design.get("icon") not in FORMULA_ICONS:
        design.pop("icon", None)
    return design
