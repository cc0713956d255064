from django.urls import include, path

from dueling.web.practice import views

_practice = [
    path("", views.practice_list, name="practice"),
    path("<uuid:practice_id>/", views.board, name="practice-board"),
    path("<uuid:practice_id>/again/", views.start_again, name="practise-again"),
    path("<uuid:practice_id>/cards/<slug:code>/", views.card, name="practice-card"),
    path("<uuid:practice_id>/record.json", views.save, {"suffix": "json"}, name="practice-record"),
    path("<uuid:practice_id>/record.txt", views.save, {"suffix": "txt"}, name="practice-text"),
]

urlpatterns = [path("c/<slug:slug>/duels/practice/", include(_practice))]
