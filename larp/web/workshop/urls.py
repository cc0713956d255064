from django.urls import URLPattern, URLResolver, include, path

from larp.web.workshop import preview, views

_workshop = [
    path("", views.workshop, name="workshop"),
    path("preview/", preview.preview, name="design-preview"),
    path("new/", views.new_formula, name="new-formula"),
    path("edit/<slug:code>/", views.edit_formula, name="edit-formula"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("c/<slug:slug>/workshop/", include(_workshop))]
