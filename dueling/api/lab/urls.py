from django.urls import include, path

from dueling.api.lab import views

_runs = [
    path("", views.RunList.as_view(), name="api-lab-runs"),
    path("<uuid:lab_run_id>/", views.RunDetail.as_view(), name="api-lab-run"),
    path("<uuid:lab_run_id>/cancel/", views.Cancel.as_view(), name="api-cancel-lab-run"),
    path("<uuid:lab_run_id>/repeat/", views.Repeat.as_view(), name="api-repeat-lab-run"),
]

urlpatterns = [path("campaigns/<slug:slug>/lab/runs/", include(_runs))]
