from collections.abc import Iterable
from dataclasses import dataclass

from larp.base.bulk import insert_all
from larp.base.models import UUIDModel
from larp.base.refusals import Forbidden
from larp.campaign.campaigns.feed import EVERYONE, publish_all
from larp.campaign.campaigns.models import AccessKey, AuditRecord, Campaign, Member
from larp.campaign.campaigns.roles import Role

_WHO = {
    Role.REFEREE: "referees and staff",
    Role.STAFF: "staff",
    Role.ORGANISER: "an organiser",
}


@dataclass(frozen=True)
class Viewer:
    """A member, with the role that their way of signing in allows.

    Every query reads for a viewer, and every service writes as one.
    """

    member: Member
    role: Role
    by_key: bool = False
    # Signed in by a link or code that any member of staff can see, and so might be using.
    by_shared_link: bool = False

    @classmethod
    def of(cls, member: Member) -> "Viewer":
        return cls(member, Role(member.role))

    @classmethod
    def holding(cls, key: AccessKey, *, is_personal: bool = False) -> "Viewer":
        role = min(Role(key.member.role), Role(key.role), key=lambda role: role.rank)
        is_shared = key.kind == AccessKey.Kind.LINK and key.role == Role.PLAYER and not is_personal
        return cls(key.member, role, by_key=True, by_shared_link=is_shared)

    def __str__(self) -> str:
        # Part of an operation's fingerprint, so it must outlast a rename.
        return f"member {self.member.uuid}"

    @property
    def campaign(self) -> Campaign:
        return self.member.campaign

    @property
    def is_referee(self) -> bool:
        return self.role.rank >= Role.REFEREE.rank

    @property
    def is_staff(self) -> bool:
        return self.role.rank >= Role.STAFF.rank

    @property
    def is_organiser(self) -> bool:
        return self.role is Role.ORGANISER

    def require(self, role: Role) -> None:
        if self.role.rank < role.rank:
            raise Forbidden(
                f"This is for {_WHO[role]}, and you are signed in as {self.member.name} "
                f"with the role {self.role.label.lower()}."
            )

    def audit(self, action: str, subject: UUIDModel | None, summary: str) -> None:
        """Record a change, and tell the pages that show its subject. With none, tell them all."""
        self.audit_all([(action, subject, summary)])

    def audit_all(self, changes: Iterable[tuple[str, UUIDModel | None, str]]) -> None:
        """As `audit`, for any number of changes."""
        by = {"campaign_id": self.member.campaign_id, "actor_id": self.member.pk}
        records = insert_all(
            AuditRecord(
                **by, action=action, subject=subject.uuid if subject else None, summary=summary
            )
            for action, subject, summary in changes
        )
        publish_all(self.member.campaign_id, (each.subject or EVERYONE for each in records))
