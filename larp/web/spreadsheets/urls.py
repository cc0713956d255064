from django.urls import URLPattern, URLResolver, include, path

from larp.web.spreadsheets import exports, imports

_FORMULAS = {"table": "formulas"}

_campaign = [
    path("import/", imports.choose_file, name="import"),
    path("import/<uuid:upload_id>/", imports.preview, name="import-preview"),
    path("import/formulas/", imports.choose_file, _FORMULAS, name="import-formulas"),
    path(
        "import/formulas/<uuid:upload_id>/",
        imports.preview,
        _FORMULAS,
        name="import-formulas-preview",
    ),
    path("exports/", exports.export_list, name="exports"),
    path("exports/<slug:table>.<slug:extension>", exports.download, name="export"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("c/<slug:slug>/", include(_campaign))]
