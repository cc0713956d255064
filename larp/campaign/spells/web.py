from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.refusals import Refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character, require_own_or_staff
from larp.campaign.learning.queries import get_ability, readable
from larp.campaign.learning.web.forms import AbilityForm
from larp.campaign.ledger.models import MANA
from larp.campaign.spells.models import Spell, spell_pools
from larp.campaign.spells.services import cast_spell
from larp.campaign.web.pages import BUTTON, campaign_page, flash_result, go, page_url, write


class SpellForm(AbilityForm):
    model = Spell

    def own_fields(self) -> dict[str, forms.Field]:
        pools = spell_pools(self.viewer.campaign)
        pool = forms.ModelChoiceField(
            pools, to_field_name="key", empty_label=None, initial=MANA, label="Paid in"
        )
        return super().own_fields() | {"pool": pool}

    @classmethod
    def in_words(cls, viewer: Viewer, name: str, value: Any) -> str:
        if name == "pool":
            return str(spell_pools(viewer.campaign).filter(key=value).first() or "Another pool")
        return super().in_words(viewer, name, value)


@campaign_page(Role.PLAYER)
def spell_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"kind": Spell.kind, "abilities": readable(viewer, Spell)}
    return render(request, "learning/list.html", context)


@campaign_page(Role.PLAYER, BUTTON)
def cast(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    """One form serves a sheet's spells. Each button sends a spell's id, and the cost it shows."""
    character = get_character(viewer, character_id)
    require_own_or_staff(viewer, character)
    try:
        spell_id, cost = request.POST.get("spell", "").split()
        spell, shown = get_ability(viewer, Spell, UUID(spell_id)), int(cost)
    except ValueError:
        raise Refusal("invalid", "That form is damaged. Open the sheet again.") from None
    with flash_result(request):
        write(request, cast_spell, viewer, character, spell, shown)
        return HttpResponseRedirect(page_url(viewer, "sheet", character.uuid) + "?spent")
    return go(viewer, "sheet", character.uuid)
