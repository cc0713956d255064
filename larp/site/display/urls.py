from django.urls import path

from larp.site.display import api, web

pages = [
    path("display/", web.display_link, name="display-link"),
    path("display/revoke/", web.revoke_display, name="revoke-display"),
]

api_routes = [
    path("display/", api.DisplayLink.as_view(), name="api-display"),
]

site_pages = [
    path("display/", web.follow_display, name="follow-display"),
    path("display/boards/", web.display, name="display"),
]
