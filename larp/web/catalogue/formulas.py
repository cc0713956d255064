from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.grimoire.queries import get_formula, knows, versions_of
from larp.web.pages import campaign_page


@campaign_page(Role.PLAYER)
def formula_page(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    formula = get_formula(viewer, code)
    context = {
        "formula": formula,
        "is_known": knows(viewer, formula),
        "versions": versions_of(viewer, formula),
    }
    return render(request, "catalogue/formula.html", context)
