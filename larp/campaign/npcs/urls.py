from django.urls import path

from larp.campaign.npcs import api, web

pages = [
    path("npcs/", web.template_list, name="npcs"),
    path("npcs/new/", web.new_template, name="new-template"),
    path("npcs/<uuid:template_id>/edit/", web.edit_template, name="edit-template"),
    path("npcs/<uuid:template_id>/stamp/", web.stamp, name="stamp"),
]

api_routes = [
    path("npc-templates/", api.TemplateList.as_view(), name="api-templates"),
    path("npc-templates/<uuid:template_id>/", api.TemplateDetail.as_view(), name="api-template"),
    path("npc-templates/<uuid:template_id>/stamp/", api.TemplateStamp.as_view(), name="api-stamp"),
]
