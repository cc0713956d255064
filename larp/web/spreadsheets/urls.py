from django.urls import URLPattern, URLResolver, include, path

from larp.web.spreadsheets import exports, imports

_campaign = [
    path("import/", imports.choose_file, name="import"),
    path("import/<uuid:upload_id>/", imports.preview, name="import-preview"),
    path("exports/", exports.export_list, name="exports"),
    path("exports/<slug:table>.<slug:extension>", exports.download, name="export"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("c/<slug:slug>/", include(_campaign))]
