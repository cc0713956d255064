from django.urls import path

from larp.campaign.spreadsheets.api import exports as exports_api
from larp.campaign.spreadsheets.api import imports as imports_api
from larp.campaign.spreadsheets.web import exports, imports

pages = [
    path("import/", imports.choose_file, name="import"),
    path("import/<uuid:upload_id>/", imports.preview, name="import-preview"),
    path("import/formulas/", imports.choose_file, {"table": "formulas"}, name="import-formulas"),
    path(
        "import/formulas/<uuid:upload_id>/",
        imports.preview,
        {"table": "formulas"},
        name="import-formulas-preview",
    ),
    path("exports/", exports.export_list, name="exports"),
    path("exports/<slug:table>.<slug:extension>", exports.download, name="export"),
]

api_routes = [
    path("import/", imports_api.RosterImport.as_view(), name="api-import"),
    path("import/preview/", imports_api.RosterPreview.as_view(), name="api-import-preview"),
    path("import/formulas/", imports_api.FormulaImport.as_view(), name="api-import-formulas"),
    path(
        "import/formulas/preview/",
        imports_api.FormulaPreview.as_view(),
        name="api-import-formulas-preview",
    ),
    path("exports/<slug:table>.<slug:extension>", exports_api.Export.as_view(), name="api-export"),
]
