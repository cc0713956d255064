from django.urls import path

from larp.base.web.routes import Routes
from larp.campaign.learning.api import catalogue_endpoints
from larp.campaign.learning.web.catalogue import catalogue_pages
from larp.campaign.skills.api import purchases as api
from larp.campaign.skills.api.skills import SkillSerializer, SkillSettingsDetail
from larp.campaign.skills.names import Names
from larp.campaign.skills.web import buying, catalogue, purchases
from larp.campaign.skills.web.editor import SkillForm

_CHARACTER = "characters/<uuid:character_id>"
_PURCHASE = "purchases/<uuid:purchase_id>"

pages: Routes = [
    path("skills/", catalogue.skill_list, name="skills"),
    path("skills/settings/", catalogue.settings_page, name="skill-settings"),
    path("skills/requests/", purchases.queue, name="skill-requests"),
    *catalogue_pages(SkillForm, lambda viewer: Names(viewer).in_words),
    path(f"{_CHARACTER}/skills/", buying.offers, name="buy-skills"),
    path(f"{_CHARACTER}/skills/<uuid:skill_id>/", buying.offer, name="buy-skill"),
    path(f"{_CHARACTER}/skills/<uuid:skill_id>/give/", buying.give, name="give-skill"),
    path(f"skills/{_PURCHASE}/approve/", purchases.approve, name="approve-purchase"),
    path(f"skills/{_PURCHASE}/refuse/", purchases.refuse, name="refuse-purchase"),
    path(f"skills/{_PURCHASE}/withdraw/", purchases.withdraw, name="withdraw-purchase"),
    path(f"skills/{_PURCHASE}/refund/", purchases.refund, name="refund-purchase"),
]

api_routes: Routes = [
    *catalogue_endpoints(SkillSerializer),
    path("skills/settings/", SkillSettingsDetail.as_view(), name="api-skill-settings"),
    path("skills/requests/", api.SkillRequests.as_view(), name="api-skill-requests"),
    path(f"{_CHARACTER}/offers/", api.SkillOffers.as_view(), name="api-skill-offers"),
    path(f"{_CHARACTER}/purchases/", api.PurchaseList.as_view(), name="api-purchases"),
    path(f"{_CHARACTER}/skill-gifts/", api.SkillGifts.as_view(), name="api-give-skill"),
    path(f"{_PURCHASE}/approve/", api.PurchaseApproval.as_view(), name="api-approve-purchase"),
    path(f"{_PURCHASE}/refuse/", api.PurchaseRefusal.as_view(), name="api-refuse-purchase"),
    path(f"{_PURCHASE}/withdraw/", api.PurchaseWithdrawal.as_view(), name="api-withdraw-purchase"),
    path(f"{_PURCHASE}/refund/", api.PurchaseRefund.as_view(), name="api-refund-purchase"),
]
