"""Founding a campaign, finding your way into one, and its settings."""

from django import forms
from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from larp.base.web.edits import changed_values, track_changes
from larp.base.web.kept_pages import FRONT_PAGE_KEPT_FOR, KEEPS_PAGES, entrance, wants_entrance
from larp.campaign.accounts.models import User
from larp.campaign.campaigns import founding, ownership
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.services import SETTING_GROUPS, SETTINGS
from larp.campaign.campaigns.settings import change_settings
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.navigation.menu import tabs_for
from larp.campaign.people.identity import AccountIdentity, identify, start_password_session
from larp.campaign.people.web.sign_in import LinkForm
from larp.campaign.web.forms import (
    NewPasswordField,
    Values,
    form_page,
    posted,
    time_zone_field,
    username_field,
)
from larp.campaign.web.pages import (
    FORM,
    account_page,
    campaign_page,
    go,
    page_url,
    to_sign_in,
    write,
)


class CampaignForm(forms.Form):
    name = forms.CharField(label="Name of the campaign", max_length=80)
    time_zone = time_zone_field(from_device=True)
    organiser_name = forms.CharField(
        label="Your name", max_length=80, help_text="As players will see it beside your changes."
    )


class SetupForm(CampaignForm, LinkForm):
    username = username_field()
    password = NewPasswordField()


class HeirForm(forms.Form):
    heir = forms.ModelChoiceField(Member.objects.none(), label="New owner", to_field_name="uuid")
    is_sure = forms.BooleanField(label="I understand that only they can hand it back")


class SettingsForm(forms.ModelForm[Campaign]):
    time_zone = time_zone_field()

    class Meta:
        model = Campaign
        fields = SETTINGS
        # Shown, since a typing mistake would be printed. No draft keeps a field marked so.
        widgets = {"wifi_password": forms.TextInput({"autocomplete": "new-password"})}

    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {
            heading: [self[name] for name in names] for heading, names in SETTING_GROUPS.items()
        }


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if KEEPS_PAGES in request.COOKIES and wants_entrance(request):
        return entrance(FRONT_PAGE_KEPT_FOR)
    identity = identify(request)
    if identity is None:
        return to_sign_in(request)
    viewers = identity.viewers()
    if len(viewers) == 1:
        return HttpResponseRedirect(tabs_for(viewers[0])[0].url)
    is_owner = isinstance(identity, AccountIdentity) and identity.user.is_site_owner
    return render(request, "campaigns/list.html", {"viewers": viewers, "is_owner": is_owner})


@campaign_page(Role.PLAYER)
def campaign_home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return HttpResponseRedirect(tabs_for(viewer)[0].url)


@sensitive_post_parameters()
@require_http_methods(list(FORM))
def set_up(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and founding.setup_secret() is None:
        messages.info(request, "This site is already set up.")
        return redirect("home")

    def save(values: Values) -> HttpResponse:
        start_password_session(request, write(request, founding.set_up_site, **values))
        return redirect("home")

    return form_page(
        request,
        SetupForm(posted(request)),
        save,
        "campaigns/setup.html",
        title="Light the first candle",
        button="Start the campaign",
    )


@account_page
def new_campaign(request: HttpRequest, user: User) -> HttpResponse:
    founding.require_site_owner(user)

    def save(values: Values) -> HttpResponse:
        return go(Viewer.of(write(request, founding.found_campaign, user, **values)), "campaign")

    form = CampaignForm(posted(request))
    return form_page(request, form, save, title="New campaign", button="Start it", back="/")


@sensitive_post_parameters("wifi_password", "initial-wifi_password")
@campaign_page(Role.ORGANISER, FORM)
def campaign_settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SettingsForm(posted(request), initial=model_to_dict(viewer.campaign))
    praxis, bones = viewer.campaign.praxis_term, viewer.campaign.bones_term
    form.fields["praxis_bones"].label = f"{bones} needed for the {praxis}"
    form.fields["praxis_casters"].label = f"Fewest casters in the {praxis}"
    form.fields["bgas_per_event"].label = f"{viewer.campaign.bgas_term} for each event"
    form.fields["bga_window_days"].label = f"Days to send {viewer.campaign.bgas_term}"
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        write(request, change_settings, viewer, changed_values(form))
        messages.success(request, "Settings saved.")
        return go(viewer, "more")

    back = page_url(viewer, "more")
    page = {"title": "Campaign settings", "button": "Save", "back": back}
    return form_page(request, form, save, "campaigns/settings.html", **page)


@campaign_page(Role.ORGANISER, FORM)
def hand_over_site(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form, heirs = HeirForm(posted(request)), ownership.possible_heirs(viewer)
    form.fields["heir"].queryset = heirs  # type: ignore[attr-defined]

    def save(values: Values) -> HttpResponse:
        heir = write(request, ownership.hand_over_site, viewer, values["heir"])
        messages.success(request, f"{heir} now owns the site. You are still an organiser.")
        return go(viewer, "more")

    words = {"title": "Hand over the site", "button": "Hand it over"}
    return form_page(request, form, save, "campaigns/hand_over.html", heirs=heirs, **words)
