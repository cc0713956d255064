from django.urls import path

from larp.campaign.jobs import api

api_routes = [
    path("jobs/<uuid:job_id>/", api.JobDetail.as_view(), name="api-job"),
    path("jobs/<uuid:job_id>/cancel/", api.CancelJob.as_view(), name="api-cancel-job"),
]
