from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from larp.api import (
    belongings,
    cabals,
    campaigns,
    characters,
    events,
    grimoire,
    ledger,
    members,
    notices,
    npcs,
    overview,
    reference,
    rituals,
)

_character = [
    path("", characters.CharacterDetail.as_view(), name="api-character"),
    path("entries/", ledger.EntryList.as_view(), name="api-entries"),
    path("spends/", ledger.Spend.as_view(), name="api-spend"),
    path("adjustments/", ledger.Adjustment.as_view(), name="api-adjust"),
    path("stocks/", belongings.StockList.as_view(), name="api-stocks"),
    path("exemption/", belongings.Exemption.as_view(), name="api-exemption"),
    path("grimoire/", grimoire.Grimoire.as_view(), name="api-grimoire"),
    path("grimoire/<slug:code>/", grimoire.GrimoireEntry.as_view(), name="api-withdraw"),
]

_event = [
    path("", events.EventDetail.as_view(), name="api-event"),
    path("open/", events.EventOpening.as_view(), name="api-open-event"),
    path("close/", events.EventClosing.as_view(), name="api-close-event"),
    path("new-day/", events.NewDay.as_view(), name="api-new-day"),
]

_stock = [
    path("", belongings.StockDetail.as_view(), name="api-stock"),
    path("use/", belongings.StockUse.as_view(), name="api-use-stock"),
    path("recharge/", belongings.StockRecharge.as_view(), name="api-recharge"),
    path("hand-over/", belongings.StockHandOver.as_view(), name="api-give-item"),
]

_casting = [
    path("consent/", rituals.CastingConsent.as_view(), name="api-consent"),
    path("record/", rituals.CastingRecord.as_view(), name="api-record-casting"),
    path("cancel/", rituals.CastingCancellation.as_view(), name="api-cancel-casting"),
    path("undo/", rituals.CastingReversal.as_view(), name="api-undo-casting"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.CampaignDetail.as_view(), name="api-campaign"),
    path("members/", members.MemberList.as_view(), name="api-members"),
    path("members/<uuid:member_id>/", members.MemberDetail.as_view(), name="api-member"),
    path("members/<uuid:member_id>/link/", members.MemberLink.as_view(), name="api-link"),
    path("characters/", characters.CharacterList.as_view(), name="api-characters"),
    path("characters/<uuid:character_id>/", include(_character)),
    path("entries/<uuid:entry_id>/reversal/", ledger.Reversal.as_view(), name="api-reverse"),
    path("entries/", overview.Ledger.as_view(), name="api-ledger"),
    path("awards/", overview.Award.as_view(), name="api-award"),
    path("audit/", overview.AuditLog.as_view(), name="api-audit"),
    path("stocks/<uuid:stock_id>/", include(_stock)),
    path("rituals/", rituals.RitualList.as_view(), name="api-rituals"),
    path("rituals/<uuid:ritual_id>/", rituals.RitualDetail.as_view(), name="api-ritual"),
    path("ritualists/", rituals.RitualistList.as_view(), name="api-ritualists"),
    path("castings/", rituals.CastingList.as_view(), name="api-castings"),
    path("castings/<uuid:casting_id>/", include(_casting)),
    path("notices/", notices.NoticeList.as_view(), name="api-notices"),
    path(
        "notices/<uuid:notice_id>/read/", notices.NoticeReading.as_view(), name="api-read-notices"
    ),
    path("cabals/", cabals.CabalList.as_view(), name="api-cabals"),
    path("cabals/<uuid:cabal_id>/", cabals.CabalDetail.as_view(), name="api-cabal"),
    path("npc-templates/", npcs.TemplateList.as_view(), name="api-templates"),
    path("npc-templates/<uuid:template_id>/", npcs.TemplateDetail.as_view(), name="api-template"),
    path("npc-templates/<uuid:template_id>/stamp/", npcs.TemplateStamp.as_view(), name="api-stamp"),
    path("time-skip/", campaigns.TimeSkip.as_view(), name="api-skip-time"),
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
