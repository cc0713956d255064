from django.urls import path

from larp.campaign.camp import api, endpoints, web

pages = [
    path("camp/", web.camp, name="camp"),
    path("camp/take/", web.take, name="take-to-camp"),
    path("camp/bring-home/", web.bring_home, name="bring-home"),
    path("camp/carry-on/", web.carry_on, name="carry-on-at-camp"),
    path("camp/unpair/", web.unpair, name="unpair-laptop"),
    path("camp/reopen/", web.reopen, name="reopen-site"),
    path("camp/laptops/<uuid:laptop_id>/revoke/", web.revoke_laptop, name="revoke-laptop"),
]

api_routes = [
    path("camp/", api.CampStatus.as_view(), name="api-camp"),
]

site_pages = [
    path("setup/camp/", web.set_up, name="camp-setup"),
    path("camp/progress/", web.progress, name="camp-progress"),
    path("camp/pair/", web.pairing_link, name="pairing-link"),
    # Outside /api/v1/, since only a laptop with the same version may call them.
    path("api/camp/pair/", endpoints.pair, name="laptop-pair"),
    path("api/camp/take/", endpoints.take, name="laptop-take"),
    path("api/camp/download/", endpoints.download, name="laptop-download"),
    path("api/camp/return/", endpoints.begin_return, name="laptop-return"),
    path("api/camp/upload/", endpoints.upload, name="laptop-upload"),
    path("api/camp/finish/", endpoints.finish_return, name="laptop-finish"),
]
