from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.registrations import api
from larp.campaign.registrations.web import files, form, roll

_of_event = [
    path("", roll.registration_list, name="registrations"),
    path("import/", files.choose_file, name="import-registrations"),
    path("import/<uuid:upload_id>/", files.preview, name="import-registrations-preview"),
    path("export.<slug:extension>", files.download, name="export-registrations"),
    path("<uuid:member_id>/", form.edit_registration, name="edit-registration"),
]

_buttons = [
    path("withdraw/", roll.withdraw, name="withdraw-registration"),
    path("place/", roll.give_place, name="give-place"),
    path("paid/", roll.mark_paid, name="mark-registration-paid"),
]

pages: Routes = [
    path("events/<uuid:event_id>/registrations/", include(_of_event)),
    path("registrations/<uuid:registration_id>/", include(_buttons)),
]

_api_of_event = [
    path("import/", api.RegistrationImport.as_view(), name="api-import-registrations"),
    path("import/preview/", api.RegistrationPreview.as_view(), name="api-preview-registrations"),
    path(
        "export.<slug:extension>", api.RegistrationExport.as_view(), name="api-export-registrations"
    ),
]

api_routes: Routes = [
    path("registrations/", api.RegistrationList.as_view(), name="api-registrations"),
    path(
        "registrations/<uuid:registration_id>/",
        api.RegistrationDetail.as_view(),
        name="api-registration",
    ),
    path("events/<uuid:event_id>/registrations/", include(_api_of_event)),
]
