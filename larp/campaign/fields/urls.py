from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.fields.api import definitions as definitions_api
from larp.campaign.fields.api import values as values_api
from larp.campaign.fields.web import approvals, definitions, details, grid, privacy


def _details_of(holder: str) -> Routes:
    private = {"is_private": True}
    return [
        path("details/", details.edit_details, name=f"{holder}-fields"),
        path("details/private/", details.edit_details, private, name=f"{holder}-private-fields"),
        path("details/history/", details.history, name=f"{holder}-field-history"),
    ]


_player = [
    path("", details.player, name="player"),
    path("email/", details.edit_email, name="edit-email"),
    *_details_of("player"),
]

_fields = [
    path("", definitions.field_list, name="fields"),
    path("new/", definitions.new_field, name="new-field"),
    path("<uuid:field_id>/", definitions.edit_field, name="edit-field"),
    path("<uuid:field_id>/arrange/", definitions.arrange_field, name="arrange-field"),
    path("<uuid:field_id>/group/", definitions.rename_group, name="rename-field-group"),
    path("<uuid:field_id>/erase/", privacy.erase, name="erase-field"),
    path("choices/<uuid:choice_id>/", definitions.rename_choice, name="rename-choice"),
    path("choices/<uuid:choice_id>/arrange/", definitions.arrange_choice, name="arrange-choice"),
    path("grid/", grid.grid, name="field-grid"),
    path("approvals/", approvals.queue, name="field-approvals"),
    path("approvals/<uuid:change_id>/approve/", approvals.approve, name="approve-field-change"),
    path("approvals/<uuid:change_id>/refuse/", approvals.refuse, name="refuse-field-change"),
    path("readers/", privacy.readers, name="field-readers"),
    path("readers/<uuid:member_id>/add/", privacy.set_reader, {"is_reader": True}, "add-reader"),
    path("readers/<uuid:member_id>/end/", privacy.set_reader, {"is_reader": False}, "end-reader"),
]

pages: Routes = [
    path("characters/<uuid:character_id>/", include(_details_of("character"))),
    path("my-details/", details.player, name="my-details"),
    path("people/<uuid:member_id>/", include(_player)),
    path("fields/", include(_fields)),
]

_api_change = [
    path("approve/", values_api.FieldApproval.as_view(), name="api-approve-field-change"),
    path("refuse/", values_api.FieldRefusal.as_view(), name="api-refuse-field-change"),
]

_api_fields: Routes = [
    path("", definitions_api.FieldList.as_view(), name="api-fields"),
    path("<uuid:field_id>/", definitions_api.FieldDetail.as_view(), name="api-field"),
    path("<uuid:field_id>/erase/", definitions_api.Erasure.as_view(), name="api-erase-field"),
    path("choices/<uuid:choice_id>/", definitions_api.ChoiceDetail.as_view(), name="api-choice"),
    path("approvals/", values_api.FieldApprovalList.as_view(), name="api-field-approvals"),
    path("approvals/<uuid:change_id>/", include(_api_change)),
    path("readers/", definitions_api.ReaderList.as_view(), name="api-field-readers"),
    path("readers/<uuid:member_id>/", definitions_api.ReaderDetail.as_view(), name="api-reader"),
]

_api_character = [
    path("", values_api.CharacterFields.as_view(), name="api-character-fields"),
    path(
        "history/", values_api.CharacterFieldHistory.as_view(), name="api-character-field-history"
    ),
]

_api_member = [
    path("", values_api.MemberFields.as_view(), name="api-player-fields"),
    path("history/", values_api.MemberFieldHistory.as_view(), name="api-player-field-history"),
]

api_routes = [
    path("fields/", include(_api_fields)),
    path("characters/<uuid:character_id>/fields/", include(_api_character)),
    path("members/<uuid:member_id>/fields/", include(_api_member)),
    path("members/<uuid:member_id>/email/", values_api.MemberEmail.as_view(), name="api-email"),
    path(
        "members/<uuid:member_id>/alerts/", values_api.DeskFields.as_view(), name="api-desk-fields"
    ),
]
