"""A character's items, prepared rituals and curse."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters, get_character, require_own_or_staff
from larp.campaign.ledger import exemptions, stocks
from larp.campaign.ledger.models import MOST_IN_A_STOCK, Entry, Exemption, Stock
from larp.campaign.rituals.queries import open_shares
from larp.campaign.web.forms import Values, form_field, form_page, posted, uuid_choice_field
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    page_url,
    was_sent_before,
    write,
)


class ItemForm(forms.ModelForm[Stock]):
    quantity = forms.IntegerField(
        label="How many",
        min_value=1,
        max_value=MOST_IN_A_STOCK,
        required=False,
        help_text="For things that get used up, such as draughts. Otherwise leave this empty.",
    )

    field_order = ["name", "description", "quantity"]

    class Meta:
        model = Stock
        fields = ("name", "description", "capacity", "opens_duels")
        labels = {"capacity": "Charges", "opens_duels": "It opens duels"}
        help_texts = {"capacity": "For one item that works a number of times, such as a wand."}


class RechargeForm(forms.Form):
    amount = forms.IntegerField(
        label="How many to add",
        min_value=-MOST_IN_A_STOCK,
        max_value=MOST_IN_A_STOCK,
        help_text="To take some away, type a minus sign first.",
    )
    reason = form_field(Entry, "reason", required=True, help_text="The player will see this.")


class HandOverForm(forms.Form):
    def __init__(self, viewer: Viewer, item: Stock, data: Any) -> None:
        super().__init__(data)
        others = fellow_characters(viewer).exclude(pk=item.holder_id)
        self.fields["to"] = uuid_choice_field(others, label="Give it to")
        if item.is_stack:
            self.fields["quantity"] = forms.IntegerField(label="How many", min_value=1, initial=1)


class CurseForm(forms.Form):
    reason = form_field(Exemption, "reason", help_text="For staff, such as “The barrow's curse”.")


def belongings(viewer: Viewer, character: Character, today: GameDay) -> dict[str, object]:
    """What a sheet shows of stocks and of castings that wait."""
    held = stocks.shown_to(viewer, character, today)
    return {
        "items": [each for each in held if each.kind == Stock.ITEM],
        "prepared": [each for each in held if each.kind == Stock.PREPARED],
        "daily_uses": [each for each in held if each.kind == Stock.SKILL],
        "open_shares": open_shares(viewer, character, today) if character.is_ritualist else (),
    }


@campaign_page(Role.STAFF, FORM)
def new_item(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)

    def save(values: Values) -> HttpResponse:
        item = write(request, stocks.give_item, viewer, character, **values)
        messages.success(request, f"{character} now holds {item}.")
        return go(viewer, "sheet", character.uuid)

    form, back = ItemForm(posted(request)), page_url(viewer, "sheet", character.uuid)
    return form_page(
        request, form, save, title=f"An item for {character}", button="Give", back=back
    )


@campaign_page(Role.PLAYER, BUTTON)
def use(request: HttpRequest, viewer: Viewer, stock_id: UUID) -> HttpResponse:
    stock = stocks.get_stock(viewer, stock_id)
    with flash_result(request, f"Used {stock}. A slip can be undone under History."):
        write(request, stocks.use, viewer, stock)
    return go(viewer, "sheet", stocks.last_seen_with(viewer, stock).uuid)


@campaign_page(Role.PLAYER, FORM)
def hand_over(request: HttpRequest, viewer: Viewer, stock_id: UUID) -> HttpResponse:
    item = stocks.get_stock(viewer, stock_id)
    giver = stocks.last_seen_with(viewer, item)
    # A stack stays where it is, so `write` answers a second tap.
    is_repeat = was_sent_before(request) and not item.is_stack
    if is_repeat or giver != item.holder:
        # After a second tap, or Back. Where it has gone since is not the giver's to know.
        if is_repeat and str(item.holder.uuid) == request.POST.get("to"):
            messages.success(request, f"{item.holder} now holds {item}.")
        else:
            messages.info(request, f"{item} has already changed hands.")
        return go(viewer, "sheet", giver.uuid)
    require_own_or_staff(viewer, item.holder)

    def save(values: Values) -> HttpResponse:
        write(request, stocks.hand_over, viewer, item, **values)
        what = stocks.counted_name(item, values.get("quantity"))
        news = f"Gave {what} to {values['to']}." if item.is_stack else ""
        messages.success(request, news or f"{values['to']} now holds {item}.")
        return go(viewer, "sheet", item.holder.uuid)

    form = HandOverForm(viewer, item, posted(request))
    return form_page(request, form, save, "sheet/item.html", item=item)


@campaign_page(Role.STAFF, FORM)
def recharge(request: HttpRequest, viewer: Viewer, stock_id: UUID) -> HttpResponse:
    stock = stocks.get_stock(viewer, stock_id)

    def save(values: Values) -> HttpResponse:
        entry = write(request, stocks.recharge, viewer, stock, **values)
        messages.success(request, f"Recorded {entry}.")
        return go(viewer, "sheet", stock.holder.uuid)

    form, back = RechargeForm(posted(request)), page_url(viewer, "sheet", stock.holder.uuid)
    title = f"Recharge {stock}" if stock.capacity else f"Add or remove {stock}"
    return form_page(request, form, save, title=title, button="Record it", back=back)


@campaign_page(Role.STAFF, BUTTON)
def take_away(request: HttpRequest, viewer: Viewer, stock_id: UUID) -> HttpResponse:
    item = stocks.get_stock(viewer, stock_id)
    with flash_result(request, f"{item} is out of play."):
        write(request, stocks.take_away, viewer, item)
    return go(viewer, "sheet", item.holder.uuid)


@campaign_page(Role.STAFF, FORM)
def curse(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)

    def save(values: Values) -> HttpResponse:
        write(request, exemptions.exempt, viewer, character, values["reason"])
        return go(viewer, "sheet", character.uuid)

    context = {"character": character, "exemption": exemptions.current_exemption(character)}
    return form_page(request, CurseForm(posted(request)), save, "sheet/curse.html", **context)


@campaign_page(Role.STAFF, BUTTON)
def lift_curse(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    write(request, exemptions.lift_exemption, viewer, character)
    messages.success(request, f"The next game day will refresh {character}.")
    return go(viewer, "sheet", character.uuid)
