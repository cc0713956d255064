"""The people of a campaign, and their roles and accounts."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from larp.base.bulk import K, by_row
from larp.base.edits import Edit, Seen, require_unchanged
from larp.base.refusals import Forbidden, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import name_key, save_valid
from larp.base.words import listed
from larp.campaign.accounts import services as accounts
from larp.campaign.accounts.models import Revocation, User
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields.access import require_reader
from larp.campaign.fields.models import Reader
from larp.campaign.people import keys


def visible_members(viewer: Viewer) -> QuerySet[Member]:
    viewer.require(Role.STAFF)
    return viewer.campaign.members.select_related("user")


def players(viewer: Viewer) -> QuerySet[Member]:
    """Those whose role is player, and the staff who have a character."""
    playing = Character.objects.filter(player=OuterRef("pk"))
    return visible_members(viewer).filter(Q(role=Role.PLAYER) | Exists(playing))


def get_player(viewer: Viewer, member_id: UUID) -> Member:
    """The viewer themselves, or for staff, anyone."""
    if member_id == viewer.member.uuid:
        return viewer.campaign.members.get(uuid=member_id)
    if not viewer.is_staff:
        raise NotFound("person")
    return get_member(viewer, member_id)


def get_member(viewer: Viewer, member_id: UUID) -> Member:
    member = visible_members(viewer).filter(uuid=member_id).first()
    if member is None:
        raise NotFound("person")
    return member


@writing()
def add_member(
    viewer: Viewer,
    name: str,
    role: str = Role.PLAYER,
    username: str = "",
    password: NewPassword | None = None,
    is_namesake: bool = False,
) -> Member:
    """Add a member. Staff may add players; any other role, or an account, takes an organiser.

    A name that someone else has is refused, unless `is_namesake` says that this is meant.
    """
    viewer.require(Role.STAFF)
    member = Member(campaign=viewer.campaign, name=name)
    _set_access(viewer, member, role, username, password)
    if not is_namesake:
        _require_no_namesake(viewer, name)
    save_member(member)
    viewer.audit("member.added", member, f"Added {member} as {member.role}")
    return member


@writing()
def update_member(
    viewer: Viewer,
    member: Member,
    name: str | None = None,
    role: str | None = None,
    username: str = "",
    password: NewPassword | None = None,
    seen: Seen | None = None,
    is_namesake: bool = False,
) -> Member:
    member = get_member(viewer, member.uuid)
    if member.role != Role.PLAYER:
        viewer.require(Role.ORGANISER)
    given = {"name": name, "role": role, "username": username}
    changes = Edit({field: value for field, value in given.items() if value}, seen)
    stored = {"name": member.name, "role": member.role, "username": member.username}
    require_unchanged(changes, stored)
    before, old_role = f"{member} ({member.role})", Role(member.role)
    _set_access(viewer, member, role or member.role, username, password)
    if name is not None:
        if name_key(name) != member.name_key and not is_namesake:
            _require_no_namesake(viewer, name)
        member.name = name
    save_member(member)
    if not viewer.campaign.members.filter(role=Role.ORGANISER).exists():
        raise Invalid.field("role", "A campaign needs an organiser. Appoint another one first.")
    lower = min(old_role, Role(member.role), key=lambda role: role.rank)
    keys.limit_tokens(member, lower)
    if lower is not old_role:
        Revocation.objects.create(member=member.uuid, role=lower)
    if lower.rank < Role.STAFF.rank:
        Reader.objects.filter(member=member).delete()
    after = f"{member} ({member.role}){', with a new password' if password else ''}"
    publish(member.campaign_id, ACCESS)
    viewer.audit("member.changed", member, f"Changed {before} to {after}")
    return member


@writing()
def change_password(user: User, password: NewPassword) -> User:
    """Set the password, and revoke the tokens that whoever knew the old one could have made."""
    tokens = keys.live_keys(AccessKey.Kind.TOKEN).filter(member__user=user)
    tokens.update(revoked_at=timezone.now())
    for member in user.members.all():
        publish(member.campaign_id, ACCESS)
    return accounts.set_password(user, password)


def save_member(member: Member) -> None:
    member.name_key = name_key(member.name)
    save_valid(member)


def members_called(viewer: Viewer, name: str) -> QuerySet[Member]:
    return visible_members(viewer).filter(name_key=name_key(name.replace("\0", "")))


def _require_no_namesake(viewer: Viewer, name: str) -> None:
    if namesake := members_called(viewer, name).first():
        playing = listed(map(str, namesake.characters.all()))
        raise Invalid.field(
            "name",
            f"{namesake} is already in this campaign{playing and f', playing {playing}'}. "
            "If this is someone else, confirm that, or add a surname or an initial.",
        )


def _set_access(
    viewer: Viewer, member: Member, role: str, username: str, password: NewPassword | None
) -> None:
    if role != member.role or username or password:
        viewer.require(Role.ORGANISER)
    member.role = role
    if member.user:
        if username and User.normalize_username(username) != member.user.username:
            raise Invalid.field("username", f"{member} already signs in as {member.user}.")
        if password:
            _reset_password(viewer, member.user, password)
    elif username:
        member.user = _account_for(viewer, username, password)
    elif password or role != Role.PLAYER:
        raise Invalid.field("username", "They need a username to sign in with a password.")


def _account_for(viewer: Viewer, username: str, password: NewPassword | None) -> User:
    if password:
        return accounts.create_account(username, password)
    user = User.objects.filter(username=User.normalize_username(username)).first()
    # Only the site owner joins one account to several campaigns.
    if user is None or not _is_site_owner(viewer):
        raise Invalid.field("password", "A new account needs a password.")
    if viewer.campaign.members.filter(user=user).exists():
        raise Invalid.field("username", f"{user} is already in this campaign.")
    return user


def _reset_password(viewer: Viewer, user: User, password: NewPassword) -> None:
    if user == viewer.member.user:
        raise Invalid.field("password", "Change your own password from the More page.")
    reaches_further = user.is_site_owner or user.members.exclude(campaign=viewer.campaign).exists()
    if reaches_further and not _is_site_owner(viewer):
        raise Forbidden(f"Only the site owner may reset {user}, which reaches other campaigns.")
    change_password(user, password)


def _is_site_owner(viewer: Viewer) -> bool:
    # A token is scoped to its campaign, even the owner's.
    return not viewer.by_key and viewer.member.user is not None and viewer.member.user.is_site_owner


@writing()
def add_players(viewer: Viewer, rows: Mapping[K, Mapping[str, Any]]) -> dict[K, Member]:
    viewer.require(Role.STAFF)

    def add(row: Mapping[str, Any]) -> Member:
        member = add_member(viewer, row["name"], is_namesake=row.get("is_namesake", False))
        member.email = row.get("email", "")
        save_member(member)
        return member

    return by_row(rows, add)


@writing()
def edit_players(viewer: Viewer, rows: Mapping[K, tuple[Member, Mapping[str, Any]]]) -> None:
    viewer.require(Role.STAFF)

    def edit(row: tuple[Member, Mapping[str, Any]]) -> None:
        member, changes = get_member(viewer, row[0].uuid), row[1]
        if "name" in changes:
            is_namesake = changes.get("is_namesake", False)
            member = update_member(viewer, member, changes["name"], is_namesake=is_namesake)
        if "email" in changes:
            if member.email and member != viewer.member:
                require_reader(viewer, "replace an email address")
            member.email = changes["email"]
            save_member(member)

    by_row(rows, edit)
