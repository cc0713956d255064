from django.urls import path

from dueling.offline.runtime.web import runtime_file
from larp.base.web.routes import Routes

pages: Routes = []

api_routes: Routes = []

site_pages: Routes = [
    path("runtime/<slug:digest>/<str:file_name>", runtime_file, name="runtime-file"),
]
