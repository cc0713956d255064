from django.urls import include, path

from dueling.web.lab import views

_lab = [
    path("", views.lab, name="lab"),
    path("<uuid:lab_run_id>/", views.run_page, name="lab-run"),
    path("<uuid:lab_run_id>/cancel/", views.cancel, name="cancel-lab-run"),
    path("<uuid:lab_run_id>/repeat/", views.repeat, name="repeat-lab-run"),
]

urlpatterns = [path("c/<slug:slug>/lab/", include(_lab))]
