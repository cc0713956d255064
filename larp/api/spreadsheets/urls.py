from django.urls import URLPattern, URLResolver, include, path

from larp.api.spreadsheets import exports, imports

_campaign = [
    path("import/", imports.RosterImport.as_view(), name="api-import"),
    path("import/preview/", imports.RosterPreview.as_view(), name="api-import-preview"),
    path("import/formulas/", imports.FormulaImport.as_view(), name="api-import-formulas"),
    path(
        "import/formulas/preview/",
        imports.FormulaPreview.as_view(),
        name="api-import-formulas-preview",
    ),
    path("exports/<slug:table>.<slug:extension>", exports.Export.as_view(), name="api-export"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("campaigns/<slug:slug>/", include(_campaign))]
