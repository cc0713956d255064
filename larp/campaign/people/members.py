"""The people of a campaign, and their roles and accounts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from larp.base.bulk import K, by_row, one_row, save_all
from larp.base.edits import Edit, Seen, require_unchanged
from larp.base.refusals import Forbidden, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import name_key, require_valid, save_valid
from larp.base.words import listed
from larp.campaign.accounts import services as accounts
from larp.campaign.accounts.models import Revocation, User
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.ownership import owns_site
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields.access import Rights, require_reader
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
    with one_row():
        return _add_members(viewer, {0: (member, is_namesake)})[0]


@writing()
def add_players(viewer: Viewer, rows: Mapping[K, Mapping[str, Any]]) -> dict[K, Member]:
    """Add players, each with a `name`, and perhaps an `email` and `is_namesake`."""
    viewer.require(Role.STAFF)

    def drafted(row: Mapping[str, Any]) -> tuple[Member, bool]:
        member = Member(campaign=viewer.campaign, name=row["name"], email=row.get("email", ""))
        return member, row.get("is_namesake", False)

    return _add_members(viewer, by_row(rows, drafted))


@writing()
def edit_players(
    viewer: Viewer, rows: Mapping[K, tuple[Member, Mapping[str, Any]]]
) -> dict[K, Member]:
    """Change each one's `name` or `email`. Any staff may give an email to someone who has none."""
    stored = visible_members(viewer).in_bulk([member.pk for member, _ in rows.values()])
    names = _Names(viewer, (changes.get("name", "") for _, changes in rows.values()))
    rights, renamed, readdressed = Rights(viewer), {}, []

    def edit(row: tuple[Member, Mapping[str, Any]]) -> Member:
        member, changes = stored.get(row[0].pk), row[1]
        if member is None:
            raise NotFound("person")
        if changes.get("name", member.name) != member.name:
            _require_may_change(viewer, member)
            renamed[member] = _with_role(member)
            names.give(member, changes["name"], changes.get("is_namesake", False))
        # Even the same address is refused, or a guess at it could be tested.
        if "email" in changes and member.email and not rights.changes_email(member):
            require_reader(viewer, "replace an email address")
        if changes.get("email", member.email) != member.email:
            member.email = changes["email"]
            readdressed.append(member)
        require_valid(member, check_relations=False)
        return member

    members = by_row(rows, edit)
    save_all([*renamed, *readdressed], ["name", "name_key", "sort_key", "email"])
    if renamed:
        publish(viewer.campaign.pk, ACCESS)
    news = [(each, f"Changed {before} to {_with_role(each)}") for each, before in renamed.items()]
    news += [(each, f"Changed the email address of {each}") for each in readdressed]
    viewer.audit_all(("member.changed", *each) for each in news)
    return members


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
    _require_may_change(viewer, member)
    given = {"name": name, "role": role, "username": username}
    changes = Edit({field: value for field, value in given.items() if value}, seen)
    stored = {"name": member.name, "role": member.role, "username": member.username}
    require_unchanged(changes, stored)
    before, old_role = _with_role(member), Role(member.role)
    _set_access(viewer, member, role or member.role, username, password)
    if name is not None:
        _Names(viewer, [name]).give(member, name, is_namesake)
    save_member(member)
    if not viewer.campaign.members.filter(role=Role.ORGANISER).exists():
        raise Invalid.field("role", "A campaign needs an organiser. Appoint another one first.")
    lower = min(old_role, Role(member.role), key=lambda role: role.rank)
    keys.limit_tokens(member, lower)
    if lower is not old_role:
        Revocation.objects.create(member=member.uuid, role=lower)
    if lower.rank < Role.STAFF.rank:
        Reader.objects.filter(member=member).delete()
    after = f"{_with_role(member)}{', with a new password' if password else ''}"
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


def members_called(viewer: Viewer, *names: str) -> QuerySet[Member]:
    wanted = {name_key(name.replace("\0", "")) for name in names}
    return visible_members(viewer).filter(name_key__in=wanted)


class _Names:
    """Who has each of some names, as they are given out."""

    def __init__(self, viewer: Viewer, names: Iterable[str]) -> None:
        self._bearers: defaultdict[str, list[Member]] = defaultdict(list)
        for member in members_called(viewer, *names):
            self._bearers[member.name_key].append(member)

    def give(self, member: Member, name: str, is_namesake: bool) -> None:
        key = name_key(name)
        if key != member.name_key:
            if self._bearers[key] and not is_namesake:
                raise _namesake_refusal(self._bearers[key][0])
            if member in self._bearers[member.name_key]:
                self._bearers[member.name_key].remove(member)
            self._bearers[key].append(member)
        member.name, member.name_key = name, key


def _namesake_refusal(namesake: Member) -> Invalid:
    playing = listed(map(str, namesake.characters.all())) if namesake.pk else ""
    return Invalid.field(
        "name",
        f"{namesake} is already in this campaign{playing and f', playing {playing}'}. "
        "If this is someone else, confirm that, or add a surname or an initial.",
    )


def _add_members(viewer: Viewer, rows: Mapping[K, tuple[Member, bool]]) -> dict[K, Member]:
    """Save new members. Beside each is whether they are meant to be a namesake."""
    names = _Names(viewer, (member.name for member, _ in rows.values()))

    def check(row: tuple[Member, bool]) -> Member:
        member, is_namesake = row
        names.give(member, member.name, is_namesake)
        require_valid(member, check_relations=False)
        return member

    added = by_row(rows, check)
    save_all(added.values())
    viewer.audit_all(
        ("member.added", each, f"Added {each} as {each.role}") for each in added.values()
    )
    return added


def _require_may_change(viewer: Viewer, member: Member) -> None:
    if member.role != Role.PLAYER:
        viewer.require(Role.ORGANISER)


def _with_role(member: Member) -> str:
    return f"{member} ({member.role})"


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
    if user is None or not owns_site(viewer):
        raise Invalid.field("password", "A new account needs a password.")
    if viewer.campaign.members.filter(user=user).exists():
        raise Invalid.field("username", f"{user} is already in this campaign.")
    return user


def _reset_password(viewer: Viewer, user: User, password: NewPassword) -> None:
    if user == viewer.member.user:
        raise Invalid.field("password", "Change your own password from the More page.")
    reaches_further = user.is_site_owner or user.members.exclude(campaign=viewer.campaign).exists()
    if reaches_further and not owns_site(viewer):
        raise Forbidden(f"Only the site owner may reset {user}, which reaches other campaigns.")
    change_password(user, password)
