from django.urls import URLPattern, URLResolver, include, path

from larp.web import campaigns, characters, events, grimoire, keys, ledger, people, sheet, sign_in
from larp.web.health import health

_character = [
    path("", sheet.sheet, name="sheet"),
    path("edit/", characters.edit_character, name="edit-character"),
    path("notes/", characters.edit_notes, name="edit-notes"),
    path("history/", ledger.character_history, name="history"),
    path("adjust/", ledger.adjust, name="adjust"),
    path("grimoire/", grimoire.grant, name="grant"),
    path("grimoire/<slug:code>/withdraw/", grimoire.withdraw, name="withdraw"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.campaign_home, name="campaign"),
    path("more/", campaigns.more, name="more"),
    path("settings/", campaigns.campaign_settings, name="settings"),
    path("characters/", characters.character_list, name="characters"),
    path("characters/new/", characters.new_character, name="new-character"),
    path("characters/<uuid:character_id>/", include(_character)),
    path("entries/<uuid:entry_id>/undo/", ledger.undo, name="undo"),
    path("pools/", ledger.pool_list, name="pools"),
    path("formulas/", grimoire.formula_list, name="formulas"),
    path("events/", events.event_list, name="events"),
    path("events/new/", events.new_event, name="new-event"),
    path("events/<uuid:event_id>/edit/", events.edit_event, name="edit-event"),
    path("events/<uuid:event_id>/open/", events.open_event, name="open-event"),
    path("events/<uuid:event_id>/close/", events.close_event, name="close-event"),
    path("events/<uuid:event_id>/new-day/", events.new_day, name="new-day"),
    path("people/", people.people, name="people"),
    path("people/new/", people.add_person, name="add-person"),
    path("people/<uuid:member_id>/edit/", people.edit_person, name="edit-person"),
    path("people/<uuid:member_id>/link/", keys.sign_in_link, name="sign-in-link"),
    path("people/<uuid:member_id>/link/revoke/", keys.revoke_link, name="revoke-link"),
    path("tokens/", keys.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", keys.revoke_token, name="revoke-token"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("healthz", health, name="health"),
    path("setup/", campaigns.set_up, name="setup"),
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("in/", sign_in.follow_link, name="follow-link"),
    path("password/", sign_in.change_password, name="password"),
    path("campaigns/new/", campaigns.new_campaign, name="new-campaign"),
    path("c/<slug:slug>/", include(_campaign)),
]
