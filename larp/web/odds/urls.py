from django.urls import path

from larp.web.odds import views

urlpatterns = [
    path("c/<slug:slug>/odds/", views.first_question, name="odds"),
    path("c/<slug:slug>/odds/<slug:game>/<slug:question>/", views.answer, name="odds-question"),
]
