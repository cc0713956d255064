from larp.campaigns.models import Campaign, Member
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.cli.errors import CommandError


def first_organiser(slug: str) -> Viewer:
    """Whom a command acts as, in the campaign that it names."""
    slugs = list(Campaign.objects.order_by("slug").values_list("slug", flat=True))
    if not slugs:
        raise CommandError("There is no campaign yet. Run `bonecaster serve` to start one.")
    if slug not in slugs:
        raise CommandError(f"There is no campaign {slug!r}. There are: {', '.join(slugs)}.")
    return Viewer.of(Member.objects.filter(campaign__slug=slug, role=Role.ORGANISER).earliest("id"))
