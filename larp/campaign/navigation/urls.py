from django.urls import path

from larp.campaign.navigation import api, web

pages = [
    path("more/", web.more, name="more"),
    path("search/", web.search, name="search"),
]

api_routes = [
    path("search/", api.Search.as_view(), name="api-search"),
]
