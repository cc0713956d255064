from django.urls import path

from larp.campaign.workshop import api
from larp.campaign.workshop.web import preview, views

pages = [
    path("workshop/", views.workshop, name="workshop"),
    path("workshop/preview/", preview.preview, name="design-preview"),
    path("workshop/new/", views.new_formula, name="new-formula"),
    path("workshop/edit/<slug:code>/", views.edit_formula, name="edit-formula"),
]

site_api_routes = [
    path("appraise/", api.Appraise.as_view(), name="api-appraise"),
]
