from django.urls import include, path

from larp.web import errors

_FEATURES = ("backups", "desk", "paper", "phone", "spreadsheets")
_PAGES = ("larp.web", "dueling.web", *(f"larp.web.{feature}" for feature in _FEATURES))
_API = ("larp.api", "dueling.api", *(f"larp.api.{feature}" for feature in _FEATURES))

urlpatterns = [
    *(path("", include(f"{package}.urls")) for package in _PAGES),
    *(path("api/v1/", include(f"{package}.urls")) for package in _API),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
