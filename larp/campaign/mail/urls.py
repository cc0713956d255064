from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.mail import api
from larp.campaign.mail.web import opt_outs, settings, unsent

_settings = [
    path("", settings.mail_settings, name="mail-settings"),
    path("server/", settings.edit_server, name="edit-mail-server"),
    path("server/remove/", settings.remove_server, name="remove-mail-server"),
    path("server/test/", settings.send_test_email, name="test-mail-server"),
    path("webhook/", settings.edit_webhook, name="edit-webhook"),
    path("webhook/remove/", settings.remove_webhook, name="remove-webhook"),
    path("webhook/test/", settings.send_test_post, name="test-webhook"),
]

_unsent = [
    path("", unsent.unsent_messages, name="unsent-messages"),
    path("retry/", unsent.retry, name="retry-messages"),
    path("dismiss/", unsent.dismiss, name="dismiss-messages"),
    path("<uuid:message_id>/retry/", unsent.retry, name="retry-message"),
    path("<uuid:message_id>/dismiss/", unsent.dismiss, name="dismiss-message"),
]

_switch = [
    path("on/", opt_outs.switch_email, {"is_wanted": True}, name="email-on"),
    path("off/", opt_outs.switch_email, {"is_wanted": False}, name="email-off"),
]

pages: Routes = [
    path("mail/", include(_settings)),
    path("unsent/", include(_unsent)),
    path("people/<uuid:member_id>/email/", include(_switch)),
]

api_routes = [
    path("mail/", api.MailSettings.as_view(), name="api-mail-settings"),
    path("mail/server/", api.Server.as_view(), name="api-mail-server"),
    path("mail/server/test/", api.TestEmail.as_view(), name="api-test-mail-server"),
    path("mail/webhook/", api.Webhook.as_view(), name="api-webhook"),
    path("mail/webhook/test/", api.TestPost.as_view(), name="api-test-webhook"),
    path("mail/unsent/", api.UnsentMessages.as_view(), name="api-unsent-messages"),
    path("mail/unsent/retry/", api.Retry.as_view(), name="api-retry-messages"),
    path("mail/unsent/dismiss/", api.Dismiss.as_view(), name="api-dismiss-messages"),
    path(
        "members/<uuid:member_id>/email/switch/", api.EmailSwitch.as_view(), name="api-email-switch"
    ),
]

site_pages = [
    path(
        "no-email/<uuid:member_id>/<slug:signature>/",
        opt_outs.turn_off_from_email,
        name="turn-email-off",
    ),
]
