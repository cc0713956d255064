from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen, get_formula, only_faced_formulas
from larp.campaign.formulas.services import delete_formula, why_kept
from larp.campaign.learning.queries import may_read, versions_of
from larp.campaign.web.pages import BUTTON, campaign_page, go, write


@campaign_page(Role.PLAYER)
def formula_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rarities = Formula.Rarity.values
    formulas = sorted(formulas_as_seen(viewer), key=lambda each: rarities.index(each.rarity))
    context = {"formulas": formulas, "only_faced": set(only_faced_formulas(viewer))}
    return render(request, "formulas/list.html", context)


@campaign_page(Role.PLAYER)
def formula_page(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    formula = get_formula(viewer, code)
    context = {
        "formula": formula,
        "is_known": may_read(viewer, formula),
        "versions": [(each, each.changes) for each in versions_of(viewer, formula)],
        "why_kept": why_kept(formula) if viewer.is_staff else "",
    }
    return render(request, "formulas/formula.html", context)


@campaign_page(Role.STAFF, BUTTON)
def delete(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    write(request, delete_formula, viewer, code)
    messages.success(request, f"The formula {code.upper()} is deleted.")
    return go(viewer, "formulas")
