"""A character's skills: what they can buy, and buying or being given one."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import Refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character
from larp.campaign.learning.models import Grant
from larp.campaign.learning.queries import get_ability
from larp.campaign.skills import services
from larp.campaign.skills.models import Purchase, Skill
from larp.campaign.skills.offers import Offer, Shop
from larp.campaign.skills.queries import purchases_of, rank_held
from larp.campaign.skills.web.catalogue import matching
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, flash_result, go, page_url, write


class ShownTermsForm(forms.Form):
    """The terms that the Buy button was drawn with."""

    rank = forms.IntegerField()
    price = forms.IntegerField()
    pool = forms.CharField()


class GiftForm(forms.Form):
    rank = forms.TypedChoiceField(label="Up to", coerce=int)
    source = form_field(
        Grant, "source", required=False, help_text="Shown on the sheet, such as “Background”."
    )
    keep_pools = forms.BooleanField(
        label="Their totals include it already, so raise no pool", required=False
    )

    def __init__(self, data: Any, skill: Skill, held: int) -> None:
        super().__init__(data)
        ranks = range(held + 1, len(skill.ranks) + 1)
        self.fields["rank"].choices = [(each, f"Rank {each}") for each in ranks]  # type: ignore[attr-defined]
        if not any("raises" in rank for rank in skill.ranks[held:]):
            del self.fields["keep_pools"]


@campaign_page(Role.PLAYER)
def offers(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    shop, search = Shop(viewer, get_character(viewer, character_id)), request.GET.get("q", "")
    skills = list(shop.names.skills.values())
    if search:
        found = set(matching(viewer, search).values_list("pk", flat=True))
        skills = [each for each in skills if each.pk in found]
    every = [shop.offer(each) for each in skills if shop.is_on_offer(each)]
    further = [each for each in every if each.rank]
    context = {
        "shop": shop,
        "character": shop.character,
        "search": search,
        "has_skills": bool(every),
        "held": [each for each in every if each.held],
        "buyable": [_row(each) for each in further if not each.why_not],
        "locked": [_row(each) for each in further if each.why_not],
        "untaught": [each for each in skills if viewer.is_staff and not shop.is_on_offer(each)],
    }
    return render(request, "skills/offers.html", context)


@campaign_page(Role.PLAYER, FORM)
def offer(request: HttpRequest, viewer: Viewer, character_id: UUID, skill_id: UUID) -> HttpResponse:
    character, skill = get_character(viewer, character_id), get_ability(viewer, Skill, skill_id)
    if request.method == "POST":
        shown = ShownTermsForm(request.POST)
        if not shown.is_valid():
            raise Refusal("invalid", "That form is damaged. Open the skill again.")
        with flash_result(request):
            bought = write(request, services.buy, viewer, character, skill, **shown.cleaned_data)
            deed = "Asked for" if bought.is_waiting else "Bought"
            messages.success(request, f"{deed} {bought}, for {bought.price_in_words}.")
            return go(viewer, "buy-skills", character.uuid)
        return go(viewer, "buy-skill", character.uuid, skill.uuid)
    shop = Shop(viewer, character)
    purchases = list(purchases_of(viewer, character).filter(skill=skill))
    last = purchases[-1] if purchases else None
    context = {
        "shop": shop,
        "character": character,
        "skill": skill,
        "offer": shop.offer(skill),
        "card": shop.names.in_words(skill.card()),
        "held": [each for each in purchases if each.is_held],
        "waiting": [each for each in purchases if each.is_waiting],
        "refused": last if last and last.state == Purchase.State.REFUSED else None,
    }
    return render(request, "skills/offer.html", context)


@campaign_page(Role.STAFF, FORM)
def give(request: HttpRequest, viewer: Viewer, character_id: UUID, skill_id: UUID) -> HttpResponse:
    character, skill = get_character(viewer, character_id), get_ability(viewer, Skill, skill_id)
    held = rank_held(character, skill)
    if held >= len(skill.ranks):
        messages.info(request, f"{character} has every rank of {skill}.")
        return go(viewer, "buy-skills", character.uuid)

    def save(values: Values) -> HttpResponse:
        raise_pools = not values.pop("keep_pools", False)
        write(
            request,
            services.give_ranks,
            viewer,
            character,
            skill,
            **values,
            raise_pools=raise_pools,
        )
        messages.success(request, f"{character} now has {skill.at_rank(values['rank'])}.")
        return go(viewer, "buy-skills", character.uuid)

    return form_page(
        request,
        GiftForm(posted(request), skill, held),
        save,
        title=f"Give {skill} to {character}",
        intro="It costs them nothing, and its prerequisites are not checked.",
        button="Give it",
        back=page_url(viewer, "buy-skill", character.uuid, skill.uuid),
    )


def _row(offer: Offer) -> dict[str, str]:
    """An offer as plain text, which a template draws several times faster."""
    return {
        "id": offer.skill.reference,
        "title": offer.title,
        "note": " ".join(offer.why_not) or offer.skill.description or offer.effects,
        "price": str(offer.price),
    }
