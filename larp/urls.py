from django.urls import include, path

from larp.web import errors

urlpatterns = [
    path("", include("larp.web.urls")),
    path("", include("dueling.web.urls")),
    path("api/v1/", include("larp.api.urls")),
    path("api/v1/", include("dueling.api.urls")),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
