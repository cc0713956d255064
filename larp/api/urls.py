from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from larp.api import campaigns, characters, events, grimoire, ledger, members, reference

_character = [
    path("", characters.CharacterDetail.as_view(), name="api-character"),
    path("entries/", ledger.EntryList.as_view(), name="api-entries"),
    path("spends/", ledger.Spend.as_view(), name="api-spend"),
    path("adjustments/", ledger.Adjustment.as_view(), name="api-adjust"),
    path("grimoire/", grimoire.Grimoire.as_view(), name="api-grimoire"),
    path("grimoire/<slug:code>/", grimoire.GrimoireEntry.as_view(), name="api-withdraw"),
]

_event = [
    path("", events.EventDetail.as_view(), name="api-event"),
    path("open/", events.EventOpening.as_view(), name="api-open-event"),
    path("close/", events.EventClosing.as_view(), name="api-close-event"),
    path("new-day/", events.NewDay.as_view(), name="api-new-day"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.CampaignDetail.as_view(), name="api-campaign"),
    path("members/", members.MemberList.as_view(), name="api-members"),
    path("members/<uuid:member_id>/", members.MemberDetail.as_view(), name="api-member"),
    path("members/<uuid:member_id>/link/", members.MemberLink.as_view(), name="api-link"),
    path("characters/", characters.CharacterList.as_view(), name="api-characters"),
    path("characters/<uuid:character_id>/", include(_character)),
    path("entries/<uuid:entry_id>/reversal/", ledger.Reversal.as_view(), name="api-reverse"),
    path("pools/", ledger.PoolList.as_view(), name="api-pools"),
    path("formulas/", grimoire.FormulaList.as_view(), name="api-formulas"),
    path("events/", events.EventList.as_view(), name="api-events"),
    path("events/<uuid:event_id>/", include(_event)),
    path("today/", events.Today.as_view(), name="api-today"),
]

urlpatterns = [
    path("", require_safe(RedirectView.as_view(pattern_name="api-docs")), name="api-root"),
    path("schema/", reference.schema, name="api-schema"),
    path("docs/", reference.docs, name="api-docs"),
    path("campaigns/", campaigns.CampaignList.as_view(), name="api-campaigns"),
    path("campaigns/<slug:slug>/", include(_campaign)),
]
