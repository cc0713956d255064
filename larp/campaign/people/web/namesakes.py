from django import forms

from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.members import members_called


def ask_about_namesake(
    form: forms.BaseForm, viewer: Viewer, name_field: str, but_not: Member | None = None
) -> None:
    """If the name that was sent is someone else's, add the tick `is_namesake` under it."""
    called = list(members_called(viewer, form.data.get(name_field, ""))) if form.is_bound else []
    if called and but_not not in called:
        order = list(form.fields)
        order.insert(order.index(name_field) + 1, "is_namesake")
        form.fields["is_namesake"] = forms.BooleanField(
            label="This is a different person with the same name", required=False
        )
        form.order_fields(order)
