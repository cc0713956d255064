from django.urls import path

from dueling.web.ladder import views

urlpatterns = [
    path("c/<slug:slug>/duels/ladder/", views.ladder, name="ladder"),
    path("c/<slug:slug>/duels/duelists/<uuid:character_id>/", views.duelist, name="duelist"),
]
