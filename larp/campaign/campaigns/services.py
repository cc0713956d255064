from collections.abc import Mapping
from typing import Any

from django.utils import timezone
from django.utils.text import slugify

from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, save_valid
from larp.campaign.accounts.models import User
from larp.campaign.campaigns.camp_address import camp_address_fault, tidy_camp_address
from larp.campaign.campaigns.models import Campaign, GameDay, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.members import save_member

SETTING_GROUPS = {
    "The campaign": ("name", "time_zone"),
    "At camp": ("camp_address", "wifi_name", "wifi_password"),
    "Sheets": ("undo_minutes", "prepared_expire"),
    "Duels": ("mana_rate", "praxis_bones", "praxis_casters", "ritualists_use_items"),
    "Between games": ("bgas_per_event", "bga_window_days"),
    "Your own words": ("bones_term", "fatigue_term", "mana_term", "praxis_term", "bga_term"),
}
SETTINGS = tuple(name for names in SETTING_GROUPS.values() for name in names)
MOST_DAYS_SKIPPED = 36_500


@writing()
def create_campaign(user: User, name: str, organiser_name: str, time_zone: str) -> Member:
    """Create an empty campaign, and return its organiser."""
    campaign = Campaign(slug=_free_slug(name), name=name, time_zone=time_zone)
    save_valid(campaign)
    GameDay.objects.create(campaign=campaign, number=0, started_at=timezone.now())
    organiser = Member(campaign=campaign, user=user, name=organiser_name, role=Role.ORGANISER)
    try:
        save_member(organiser)
    except Invalid as refusal:
        raise Invalid({"organiser_name": refusal.fields["name"]}) from refusal
    Viewer.of(organiser).audit("campaign.created", None, f"Founded {campaign}")
    return organiser


@writing()
def update_campaign(viewer: Viewer, changes: Mapping[str, Any]) -> Campaign:
    viewer.require(Role.ORGANISER)
    campaign = Campaign.objects.get(pk=viewer.campaign.pk)
    old_address = campaign.camp_address
    assign(campaign, changes, SETTINGS)
    campaign.camp_address = tidy_camp_address(campaign.camp_address)
    save_valid(campaign)
    fault = camp_address_fault(campaign.camp_address)
    # Only a new one, or an old address would hold up every other setting.
    if fault and campaign.camp_address != old_address:
        raise Invalid.field("camp_address", fault)
    if campaign.wifi_password and not campaign.wifi_name:
        raise Invalid.field("wifi_name", "Give the Wi-Fi's name, or remove its password too.")
    summary = ", ".join(
        name if name == "wifi_password" else f"{name} to {value}" for name, value in changes.items()
    )
    viewer.audit("campaign.changed", None, f"Set {summary or 'nothing new'}")
    return campaign


@writing()
def skip_days(viewer: Viewer, days: int) -> Campaign:
    """Move campaign time on from the calendar. A negative number takes a skip back."""
    viewer.require(Role.STAFF)
    campaign = Campaign.objects.get(pk=viewer.campaign.pk)
    least, most = -campaign.days_skipped, MOST_DAYS_SKIPPED - campaign.days_skipped
    if not least <= days <= most:
        raise Invalid.field("days", f"Choose from {least} to {most} days.")
    campaign.days_skipped += days
    campaign.save(update_fields=["days_skipped"])
    viewer.audit("time.skipped", None, f"Moved campaign time to {campaign.story_date}")
    return campaign


def _free_slug(name: str) -> str:
    stem = slugify(name)[:40].strip("-") or "campaign"
    slug, count = stem, 1
    while Campaign.objects.filter(slug=slug).exists():
        count += 1
        slug = f"{stem}-{count}"
    return slug
