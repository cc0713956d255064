from django.urls import path

from larp.campaign.campaigns import api, web

pages = [
    path("", web.campaign_home, name="campaign"),
    path("settings/", web.campaign_settings, name="settings"),
    path("site-owner/", web.hand_over_site, name="hand-over-site"),
]

api_routes = [
    path("", api.CampaignDetail.as_view(), name="api-campaign"),
    path("time-skip/", api.TimeSkip.as_view(), name="api-skip-time"),
    path("site-owner/", api.SiteOwner.as_view(), name="api-site-owner"),
]

site_pages = [
    path("", web.home, name="home"),
    path("setup/", web.set_up, name="setup"),
    path("campaigns/new/", web.new_campaign, name="new-campaign"),
]

site_api_routes = [
    path("campaigns/", api.CampaignList.as_view(), name="api-campaigns"),
]
