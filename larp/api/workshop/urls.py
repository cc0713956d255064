from django.urls import path

from larp.api.workshop.views import Appraise

urlpatterns = [path("appraise/", Appraise.as_view(), name="api-appraise")]
