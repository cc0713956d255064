from django.urls import path

from larp.base.web.routes import Routes
from larp.campaign.spreadsheets.api import exports as exports_api
from larp.campaign.spreadsheets.api import imports as imports_api
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.web import exports, imports


def _import_of(table: str) -> Routes:
    address, given, name = f"import/{table}/", {"table": table}, f"import-{table}"
    return [
        path(address, imports.choose_file, given, name),
        path(f"{address}<uuid:upload_id>/", imports.preview, given, f"{name}-preview"),
    ]


pages = [
    path("import/", imports.choose_file, name="import"),
    path("import/<uuid:upload_id>/", imports.preview, name="import-preview"),
    *(route for table in ("formulas", *CATALOGUES) for route in _import_of(table)),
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
    path(
        "import/<slug:table>/", imports_api.CatalogueImport.as_view(), name="api-import-catalogue"
    ),
    path(
        "import/<slug:table>/preview/",
        imports_api.CataloguePreview.as_view(),
        name="api-import-catalogue-preview",
    ),
    path("exports/<slug:table>.<slug:extension>", exports_api.Export.as_view(), name="api-export"),
]
