from django.urls import path

from larp.campaign.formulas import web
from larp.campaign.formulas.api import formulas as formulas_api
from larp.campaign.formulas.api import grimoire as grimoire_api

pages = [
    path("formula/<slug:code>/", web.formula_page, name="formula"),
    path("formula/<slug:code>/delete/", web.delete, name="delete-formula"),
    path("formulas/", web.formula_list, name="formulas"),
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
