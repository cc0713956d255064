"""Carrying revocations into a backup before it is restored.

Either side may be the later one, as when a site comes home from camp, and neither's clock can be
trusted. So each brings all that it knows to be revoked, and the restored site keeps both sets.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from larp.base.validation import name_key
from larp.campaign.accounts.models import Revocation, User
from larp.campaign.accounts.services import replace_password
from larp.campaign.backups import databases
from larp.campaign.campaigns.models import AccessKey, AuditRecord, Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.desk.models import SignInCode
from larp.campaign.joining import links as join_links
from larp.campaign.people import keys


@dataclass(frozen=True)
class Access:
    """What one database knows of who may get in."""

    members: dict[UUID, Member] = field(default_factory=dict)
    live_links: list[AccessKey] = field(default_factory=list)
    revocations: dict[UUID, Revocation] = field(default_factory=dict)
    # Each audit record's actor and time, which tell whether one copy grew out of another.
    history: set[tuple[UUID, datetime]] = field(default_factory=set)
    # When the site was handed to another owner.
    handovers: set[datetime] = field(default_factory=set)

    @classmethod
    def read(cls) -> "Access":
        ended = [
            *AccessKey.objects.exclude(revoked_at=None).values_list("uuid", flat=True),
            *SignInCode.objects.exclude(used_at=None).values_list("uuid", flat=True),
        ]
        return cls(
            {each.uuid: each for each in Member.objects.select_related("user")},
            list(keys.live_keys(AccessKey.Kind.LINK)),
            {each: Revocation(id=each) for each in ended} | Revocation.objects.in_bulk(),
            set(AuditRecord.objects.values_list("actor__uuid", "at")),
            set(AuditRecord.objects.filter(action="site.handed_over").values_list("at", flat=True)),
        )


@dataclass(frozen=True)
class Carried:
    # A line for each sign-in that the backup would have revived.
    lines: list[str]
    # False if the present database may lack revocations that were made after the backup.
    is_complete: bool


def carry_revocations(present: Access, copy: Path, *, is_later: bool = False) -> Carried:
    """Revoke in a checked copy whatever the present site knows to be revoked.

    `is_later` says that the copy grew out of the present site, though its history may not show it.
    """
    with databases.opened(copy), transaction.atomic():
        backup = Access.read()
        unseen = present.revocations.keys() - backup.revocations.keys()
        news = {each: present.revocations[each] for each in unseen}
        is_from_our_past = not is_later and backup.history <= present.history
        if is_from_our_past:
            news |= {each.pk: each for each in _unrecorded(present, backup, news)}
        Revocation.objects.bulk_create(news.values())
        keeps_owners = is_from_our_past or (is_later and present.handovers - backup.handovers)
        lines = [
            *_revoke_keys(present, backup, news),
            *_end_codes(news),
            *_replace_passwords(present, backup, news),
            *_lower_roles(present, news),
            *(_keep_owners(present, backup) if keeps_owners else ()),
            *_appoint_organisers(present),
        ]
        return Carried(lines, is_complete=is_from_our_past)


def revoke_everything(copy: Path) -> list[str]:
    """End every link, token, code and password in a checked copy. Returns the owners' usernames."""
    with databases.opened(copy), transaction.atomic():
        # A typed code ends with its link.
        AccessKey.objects.filter(revoked_at=None).update(revoked_at=timezone.now())
        join_links.revoke(join_links.open_links())
        for user in User.objects.all():
            replace_password(user, make_password(None))
        return [user.username for user in User.objects.filter(is_site_owner=True)]


def _unrecorded(
    present: Access, backup: Access, news: dict[UUID, Revocation]
) -> Iterator[Revocation]:
    """The revocations that only a difference shows, for a backup from this site's own past.

    Release 0.1.0 recorded no revocation of a password or a role, nor does `manage.py`.
    """
    demoted = {each.member for each in news.values()}
    for then in backup.members.values():
        if (now := present.members.get(then.uuid)) is None:
            continue
        if Role(now.role).rank < Role(then.role).rank and now.uuid not in demoted:
            yield Revocation(member=now.uuid, role=now.role)
        old, new = then.user, now.user
        if old and new and new.password_id not in (old.password_id, *backup.revocations):
            yield Revocation(id=old.password_id)


def _revoke_keys(present: Access, backup: Access, news: dict[UUID, Revocation]) -> Iterator[str]:
    for key in list(AccessKey.objects.filter(revoked_at=None).select_related("member__campaign")):
        if key.uuid in news:
            key.revoked_at = timezone.now()
            key.save(update_fields=["revoked_at"])
            yield _name_key(key)
            if key.kind == AccessKey.Kind.LINK:
                _copy_new_links(present, backup, key.member)


def _copy_new_links(present: Access, backup: Access, member: Member) -> None:
    """Keep the slip that replaced a revoked one, so that its phone can resend its spends."""
    for link in present.live_links:
        if link.member.uuid == member.uuid and link.uuid not in backup.revocations:
            values = {name: getattr(link, name) for name in ("kind", "name", "role", "secret_hash")}
            member.keys.get_or_create(uuid=link.uuid, defaults=values)


def _name_key(key: AccessKey) -> str:
    what = {
        AccessKey.Kind.LINK: f"sign-in link of {key.member}",
        AccessKey.Kind.TOKEN: f"token {key.name} of {key.member}",
        AccessKey.Kind.DISPLAY: "display link",
    }[AccessKey.Kind(key.kind)]
    return f"the {what}, in {key.member.campaign}"


def _end_codes(news: dict[UUID, Revocation]) -> Iterator[str]:
    for code in list(SignInCode.objects.filter(used_at=None)):
        if code.uuid in news:
            code.used_at = timezone.now()
            code.save(update_fields=["used_at"])
            yield f"a typed code of {code.link.member}, in {code.link.member.campaign}"


def _replace_passwords(
    present: Access, backup: Access, news: dict[UUID, Revocation]
) -> Iterator[str]:
    for user in list(User.objects.all()):
        if user.password_id not in news:
            continue
        # By its members, since another site may have an account of the same name.
        members = (present.members.get(member.uuid) for member in user.members.all())
        now = next((member.user for member in members if member and member.user), None)
        if now and now.has_usable_password() and now.password_id not in backup.revocations:
            replace_password(user, now.password)
            yield f"the old password of {user}, who keeps the present one"
        else:
            replace_password(user, make_password(None))
            yield f"the old password of {user}, who needs a new one: bonecaster password {user}"


def _lower_roles(present: Access, news: dict[UUID, Revocation]) -> Iterator[str]:
    demotions = [each for each in news.values() if each.member]
    for member in list(Member.objects.filter(uuid__in={each.member for each in demotions})):
        roles = (Role(each.role) for each in demotions if each.member == member.uuid)
        role = min(roles, key=lambda role: role.rank)
        keys.limit_tokens(member, role)
        # They may have been promoted again since.
        if (now := present.members.get(member.uuid)) and Role(now.role).rank > role.rank:
            role = Role(now.role)
        if role.rank < Role(member.role).rank:
            yield f"the role {member.role} of {member}, who stays {role}, in {member.campaign}"
            member.role = role
            member.save(update_fields=["role"])


def _keep_owners(present: Access, backup: Access) -> Iterator[str]:
    """Leave the site with those who own it now, if it has been handed on since the backup."""
    now, then = _owners(present), _owners(backup)
    if not now or not then or now.keys() == then.keys():
        return
    User.objects.update(is_site_owner=False)
    User.objects.filter(pk__in=[_account_like(each).pk for each in now.values()]).update(
        is_site_owner=True
    )
    # `bonecaster owner` makes them an organiser too.
    for then_member in backup.members.values():
        member = present.members.get(then_member.uuid)
        if member and member.user and member.user.is_site_owner and member.role == Role.ORGANISER:
            _appoint(then_member.campaign, _account_like(member.user), member)
    yield f"the site from {', '.join(sorted(then))}: it stays with {', '.join(sorted(now))}"


def _owners(access: Access) -> dict[str, User]:
    users = (member.user for member in access.members.values())
    return {user.username: user for user in users if user and user.is_site_owner}


def _appoint_organisers(present: Access) -> Iterator[str]:
    """Give a campaign whose organisers have all stood down its present ones, or the site owner."""
    for campaign in list(Campaign.objects.exclude(members__role=Role.ORGANISER)):
        theirs = set(campaign.members.values_list("uuid", flat=True))
        places = {each.campaign_id for each in present.members.values() if each.uuid in theirs}
        heirs = [
            _appoint(campaign, _account_like(each.user), each)
            for each in present.members.values()
            if each.campaign_id in places and each.role == Role.ORGANISER and each.user
        ] or [
            _appoint(campaign, owner, Member(name=owner.username))
            for owner in User.objects.filter(is_site_owner=True)
        ]
        for heir in heirs:
            yield f"so {heir} is the organiser of {campaign}, and signs in as {heir.user}"


def _account_like(user: User) -> User:
    account, _ = User.objects.get_or_create({"password": user.password}, username=user.username)
    return account


def _appoint(campaign: Campaign, user: User, person: Member) -> Member:
    members = campaign.members
    member = members.filter(user=user).first() or members.filter(uuid=person.uuid).first()
    if member is None:
        is_taken = members.filter(name_key=name_key(person.name)).exists()
        name = f"{person.name[:60]} ({person.uuid.hex[:6]})" if is_taken else person.name
        member = Member(campaign=campaign, uuid=person.uuid, name=name, name_key=name_key(name))
    member.user, member.role = member.user or user, Role.ORGANISER
    member.save()
    return member
