"""Who may read and change each field."""

from enum import Enum, auto
from functools import cached_property

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import Forbidden
from larp.base.words import listed
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields.models import AnyHolder, Field, Proposal, Reader, Revision

STAFF_ROLES = (Role.STAFF, Role.ORGANISER)


class Change(Enum):
    """How a viewer's change to a value takes effect."""

    AT_ONCE = auto()
    IF_APPROVED = auto()


class Rights:
    """One viewer's rights over the fields of holders whose sheet or page they may open."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    def keeps(self, field: Field) -> bool:
        """Whether they read and change it for everyone, as staff."""
        return self.is_reader if field.is_private else self.viewer.is_staff

    def knows(self, field: Field, holder: AnyHolder) -> bool:
        """Whether they are shown the field, even if their way of signing in hides its value."""
        if self.keeps(field):
            return True
        if self.is_own(holder):
            return field.seen_by != Field.SeenBy.STAFF
        return self.viewer.is_referee and field.seen_by == Field.SeenBy.REFEREES

    def reads(self, field: Field, holder: AnyHolder) -> bool:
        return self.knows(field, holder) and not (field.is_private and self.viewer.by_shared_link)

    def changes(self, field: Field, holder: AnyHolder) -> Change | None:
        if self.keeps(field):
            return Change.AT_ONCE
        if not self.is_own(holder) or field.changed_by == Field.ChangedBy.STAFF:
            return None
        return Change.AT_ONCE if field.changed_by == Field.ChangedBy.PLAYER else Change.IF_APPROVED

    def changes_email(self, member: Member) -> bool:
        return self.is_own(member) or self.is_reader

    def reads_email(self, member: Member) -> bool:
        return self.changes_email(member) and not self.viewer.by_shared_link

    def is_own(self, holder: AnyHolder) -> bool:
        player_pk = holder.pk if isinstance(holder, Member) else holder.player_id
        return player_pk == self.viewer.member.pk

    @cached_property
    def is_reader(self) -> bool:
        return is_reader(self.viewer)


def is_reader(viewer: Viewer) -> bool:
    """Whether they may read everyone's private fields. A reader's link, as a player, may not."""
    return viewer.is_staff and bool(_named(viewer.member.pk))


@prepared
def _named(member_id: int) -> QuerySet[Reader, int]:
    return Reader.objects.filter(member=member_id).values_list("pk", flat=True)


def readers_of(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(role__in=STAFF_ROLES, pk__in=Reader.objects.values("member"))


def whom_to_ask(campaign: Campaign) -> str:
    """A sentence that says who may read private fields."""
    if names := listed(map(str, readers_of(campaign))):
        return f"{names} can read private fields."
    return "Nobody can read private fields until an organiser names someone."


def require_reader(viewer: Viewer, deed: str) -> None:
    if not is_reader(viewer):
        raise Forbidden(
            f"Only those who may read private fields can {deed}. {whom_to_ask(viewer.campaign)}",
            "not_a_reader",
        )


def require_may_hand_over(viewer: Viewer, character: Character) -> None:
    """A character's new player reads its private fields, so staff could take one over and look."""
    shown = {"character": character, "field__is_private": True}
    # Every value that was ever stored has a revision.
    if Revision.objects.filter(**shown).exists() or Proposal.objects.filter(**shown).exists():
        require_reader(viewer, f"give {character}, who has some, to another player")
