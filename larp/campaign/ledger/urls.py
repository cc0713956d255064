from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.ledger.api import belongings as belongings_api
from larp.campaign.ledger.api import entries as entries_api
from larp.campaign.ledger.api import overview as overview_api
from larp.campaign.ledger.api import payments as payments_api
from larp.campaign.ledger.api import pools as pools_api
from larp.campaign.ledger.web import belongings, entries, overview, payments, pools, totals

_character = [
    path("history/", entries.character_history, name="history"),
    path("adjust/", entries.adjust, name="adjust"),
    path("pay/", payments.pay, name="pay"),
    path("items/new/", belongings.new_item, name="new-item"),
    path("curse/", belongings.curse, name="curse"),
    path("curse/lift/", belongings.lift_curse, name="lift-curse"),
]

_stock = [
    path("", belongings.hand_over, name="item"),
    path("use/", belongings.use, name="use-stock"),
    path("recharge/", belongings.recharge, name="recharge"),
    path("take-away/", belongings.take_away, name="take-away"),
]

pages: Routes = [
    path("characters/<uuid:character_id>/", include(_character)),
    path("entries/<uuid:entry_id>/undo/", entries.undo, name="undo"),
    path("stocks/<uuid:stock_id>/", include(_stock)),
    path("overview/", totals.overview, name="overview"),
    path("overview/edit/", totals.edit_totals, name="edit-totals"),
    path("award/", overview.award_many, name="award"),
    path("log/", overview.log, name="log"),
    path("pools/", pools.pool_list, name="pools"),
    path("pools/<slug:pool_key>/", pools.edit_pool, name="edit-pool"),
]

_character_api = [
    path("entries/", entries_api.EntryList.as_view(), name="api-entries"),
    path("spends/", entries_api.Spend.as_view(), name="api-spend"),
    path("adjustments/", entries_api.Adjustment.as_view(), name="api-adjust"),
    path("stocks/", belongings_api.StockList.as_view(), name="api-stocks"),
    path("exemption/", belongings_api.Exemption.as_view(), name="api-exemption"),
]

_stock_api = [
    path("", belongings_api.StockDetail.as_view(), name="api-stock"),
    path("use/", belongings_api.StockUse.as_view(), name="api-use-stock"),
    path("recharge/", belongings_api.StockRecharge.as_view(), name="api-recharge"),
    path("hand-over/", belongings_api.StockHandOver.as_view(), name="api-give-item"),
]

api_routes: Routes = [
    path("characters/<uuid:character_id>/", include(_character_api)),
    path("entries/<uuid:entry_id>/reversal/", entries_api.Reversal.as_view(), name="api-reverse"),
    path("entries/", overview_api.Ledger.as_view(), name="api-ledger"),
    path("awards/", overview_api.Award.as_view(), name="api-award"),
    path("audit/", overview_api.AuditLog.as_view(), name="api-audit"),
    path("stocks/<uuid:stock_id>/", include(_stock_api)),
    path("pools/", pools_api.PoolList.as_view(), name="api-pools"),
    path("pools/<slug:pool_key>/", pools_api.PoolDetail.as_view(), name="api-pool"),
    path("payments/", payments_api.PaymentList.as_view(), name="api-payments"),
    path("totals/", overview_api.Totals.as_view(), name="api-totals"),
]
