from django.urls import path

from larp.campaign.formulas.api import formulas as formulas_api
from larp.campaign.formulas.api import grimoire as grimoire_api
from larp.campaign.formulas.web import formulas, grimoire

pages = [
    path("formula/<slug:code>/", formulas.formula_page, name="formula"),
    path("formula/<slug:code>/delete/", formulas.delete, name="delete-formula"),
    path("characters/<uuid:character_id>/grimoire/", grimoire.grant, name="grant"),
    path(
        "characters/<uuid:character_id>/grimoire/<slug:code>/withdraw/",
        grimoire.withdraw,
        name="withdraw",
    ),
    path("formulas/", grimoire.formula_list, name="formulas"),
]

api_routes = [
    path("formulas/<slug:code>/", formulas_api.FormulaDetail.as_view(), name="api-formula"),
    path(
        "formulas/<slug:code>/versions/",
        formulas_api.FormulaVersions.as_view(),
        name="api-versions",
    ),
    path("swaps/", formulas_api.SwapList.as_view(), name="api-swaps"),
    path(
        "characters/<uuid:character_id>/grimoire/",
        grimoire_api.Grimoire.as_view(),
        name="api-grimoire",
    ),
    path(
        "characters/<uuid:character_id>/grimoire/<slug:code>/",
        grimoire_api.GrimoireEntry.as_view(),
        name="api-withdraw",
    ),
    path("formulas/", grimoire_api.FormulaList.as_view(), name="api-formulas"),
]
