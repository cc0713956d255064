"""Paying another character."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters, get_character, require_own_or_staff
from larp.campaign.events.days import current_day
from larp.campaign.ledger import payments
from larp.campaign.ledger.balances import Balance, balances_of, spendable
from larp.campaign.ledger.models import LARGEST_TOTAL
from larp.campaign.web.forms import Values, form_page, posted, uuid_choice_field
from larp.campaign.web.pages import FORM, campaign_page, go, write


class PaymentForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=LARGEST_TOTAL)
    reason = forms.CharField(
        label="What for",
        max_length=payments.LONGEST_REASON,
        required=False,
        help_text="Both histories will show this.",
    )

    def __init__(self, viewer: Viewer, payer: Character, purses: list[Balance], data: Any) -> None:
        super().__init__(data)
        choices = [(each.pool.key, f"{each.pool} (has {each.total})") for each in purses]
        others = fellow_characters(viewer).exclude(pk=payer.pk)
        self.fields = {
            "pool": forms.ChoiceField(label="Pay with", choices=choices, widget=forms.RadioSelect),
            "to": uuid_choice_field(others, label="Pay to"),
            **self.fields,
        }


@campaign_page(Role.PLAYER, FORM)
def pay(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    payer = get_character(viewer, character_id)
    require_own_or_staff(viewer, payer)

    def save(values: Values) -> HttpResponse:
        paid = write(request, payments.pay, viewer, payer, **values)
        news = f"Paid {-paid.amount} {paid.pool} to {values['to']}."
        messages.success(request, f"{news} A slip can be undone under History.")
        return go(viewer, "sheet", payer.uuid)

    balances = spendable(payer, balances_of(payer, current_day(viewer.campaign)))
    purses = [each for each in balances if each.pool.can_be_paid]
    form = PaymentForm(viewer, payer, purses, posted(request))
    form.initial["pool"] = request.GET.get("pool") or (purses and purses[0].pool.key)
    return form_page(request, form, save, "ledger/pay.html", payer=payer, purses=purses)
