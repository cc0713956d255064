from django.urls import path

from dueling.web.lab import views

urlpatterns = [path("c/<slug:slug>/lab/", views.lab, name="lab")]
