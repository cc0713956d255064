"""Adding pools, and changing them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.ledger import pools
from larp.campaign.ledger.models import LARGEST_TOTAL, Pool
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, write


class PoolForm(forms.ModelForm[Pool]):
    name = forms.CharField(max_length=pools.LONGEST_NAME, help_text="Such as Silver or Luck.")
    starting_amount = forms.IntegerField(
        label="Everyone starts with", min_value=0, max_value=LARGEST_TOTAL
    )

    class Meta:
        model = Pool
        fields = pools.SETTINGS
        labels = {"belongs_to": "Whose it is"}
        widgets = {"belongs_to": forms.RadioSelect}


class NewPoolForm(PoolForm):
    kind = forms.ChoiceField(
        label="How long it lasts",
        choices=[(kind.value, kind.label) for kind in pools.ADDABLE_KINDS],
        initial=Pool.Kind.LASTING,
        widget=forms.RadioSelect,
    )

    field_order = ["name", "kind"]


@campaign_page(Role.STAFF, FORM)
def pool_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        messages.success(request, f"Added {write(request, pools.add_pool, viewer, **values)}.")
        return go(viewer, "pools")

    form = NewPoolForm(posted(request), initial={"starting_amount": 0})
    shown = pools.visible_pools(viewer).exclude(kind=Pool.Kind.LIMIT)
    return form_page(request, form, save, "ledger/pools.html", pools=shown)


@campaign_page(Role.STAFF, FORM)
def edit_pool(request: HttpRequest, viewer: Viewer, pool_key: str) -> HttpResponse:
    pool = pools.get_pool(viewer, pool_key)
    pools.require_changeable(pool)
    form = PoolForm(posted(request), initial=pools.settings_of(pool))
    form.fields["starting_amount"].label = "Newcomers start with"
    form.fields["belongs_to"].help_text = (
        "If you change this, a player gets the sum of their characters' totals, "
        "or their newest active character gets the player's."
    )
    if pool.is_daily:
        del form.fields["belongs_to"], form.fields["is_payable"]
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        saved = write(request, pools.update_pool, viewer, pool, changed_values(form))
        messages.success(request, f"Saved {saved}.")
        return go(viewer, "pools")

    back = page_url(viewer, "pools")
    return form_page(request, form, save, title=f"Change {pool}", button="Save", back=back)
