from django.urls import URLPattern, URLResolver, include, path

from larp.web.catalogue import formulas

_campaign = [
    path("formula/<slug:code>/", formulas.formula_page, name="formula"),
    path("formula/<slug:code>/delete/", formulas.delete, name="delete-formula"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("c/<slug:slug>/", include(_campaign))]
