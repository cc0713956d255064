from django.urls import include, path

from dueling.lab import api, web
from larp.base.web.routes import Routes

_lab_run = [
    path("", web.run_page, name="lab-run"),
    path("cancel/", web.cancel, name="cancel-lab-run"),
    path("repeat/", web.repeat, name="repeat-lab-run"),
]

pages: Routes = [
    path("lab/", web.lab, name="lab"),
    path("lab/<uuid:lab_run_id>/", include(_lab_run)),
]

_lab_run_api = [
    path("", api.RunDetail.as_view(), name="api-lab-run"),
    path("cancel/", api.Cancel.as_view(), name="api-cancel-lab-run"),
    path("repeat/", api.Repeat.as_view(), name="api-repeat-lab-run"),
]

api_routes: Routes = [
    path("lab/runs/", api.RunList.as_view(), name="api-lab-runs"),
    path("lab/runs/<uuid:lab_run_id>/", include(_lab_run_api)),
]
