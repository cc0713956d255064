from django.urls import path

from dueling.api.ladder import views

_DUELIST = "campaigns/<slug:slug>/duelists/<uuid:character_id>/"

urlpatterns = [
    path("campaigns/<slug:slug>/ladder/", views.Ladder.as_view(), name="api-ladder"),
    path(_DUELIST, views.CareerDetail.as_view(), name="api-duelist"),
    path(f"{_DUELIST}duels/", views.BoutList.as_view(), name="api-duelist-duels"),
]
