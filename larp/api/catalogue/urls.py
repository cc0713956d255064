from django.urls import URLPattern, URLResolver, include, path

from larp.api.catalogue import views

_campaign = [
    path("formulas/<slug:code>/", views.FormulaDetail.as_view(), name="api-formula"),
    path("formulas/<slug:code>/versions/", views.FormulaVersions.as_view(), name="api-versions"),
    path("swaps/", views.SwapList.as_view(), name="api-swaps"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("campaigns/<slug:slug>/", include(_campaign))]
