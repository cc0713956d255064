"""Sign-in links and API tokens.

The database holds only a hash of each secret, so a copy of it opens nothing. The secret is
derived from the key's id and the site's secret key, so a link can be shown again.

Any member of staff can see a player's link. So it opens the player's private fields only in its
longer, personal form, which is shown only to those who may read private fields anyway.
"""

import base64
import hashlib
from collections.abc import Callable, Collection
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from larp.base.bulk import insert_all
from larp.base.prepared import prepared
from larp.base.refusals import Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.campaign.camp.keyring import carried_secret
from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.access import is_reader

_PERSONAL_ENDING = 12


def derive_secret(purpose: str) -> str:
    """Derive 128 bits that only this site can work out, fit for a URL."""
    digest = salted_hmac("bonecaster.keys", purpose, algorithm="sha256").digest()
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")


def secret_of(key: AccessKey) -> str | None:
    """The key's secret, or None if it was made under another secret key and no trip brought it.

    It then still works.
    """
    secret = carried_secret(key.uuid)[:-_PERSONAL_ENDING] or derive_secret(str(key.uuid))
    return secret if hash_secret(secret) == key.secret_hash else None


def personal_secret_of(link: AccessKey) -> str | None:
    """The link's secret, with the ending that opens its player's private fields."""
    secret = secret_of(link)
    return secret and secret + _personal_ending(link)


def secret_shown_to(viewer: Viewer, link: AccessKey) -> str | None:
    """The form of a player's link that this member of staff may hand out."""
    return secrets_shown_to(viewer)(link)


def secrets_shown_to(viewer: Viewer) -> Callable[[AccessKey], str | None]:
    """As `secret_shown_to`, for many links."""
    return personal_secret_of if is_reader(viewer) else secret_of


def find_link(secret: str) -> tuple[AccessKey | None, bool]:
    """The link that has this secret in either form, and whether it is the personal one."""
    if link := find_key(AccessKey.Kind.LINK, secret):
        return link, False
    link = find_key(AccessKey.Kind.LINK, secret[:-_PERSONAL_ENDING])
    # A link that was made under another secret key still signs in, though its ending differs.
    ending = secret[-_PERSONAL_ENDING:]
    return link, link is not None and constant_time_compare(ending, _personal_ending(link))


def live_keys(kind: AccessKey.Kind) -> QuerySet[AccessKey]:
    return AccessKey.objects.filter(kind=kind, revoked_at=None).select_related("member__campaign")


def find_key(kind: AccessKey.Kind, secret: str) -> AccessKey | None:
    return next(iter(_by_hash(hash_secret(secret), kind=kind)), None)


@prepared
def _by_hash(secret_hash: str, *, kind: AccessKey.Kind) -> QuerySet[AccessKey]:
    return live_keys(kind).filter(secret_hash=secret_hash)


def current_link(viewer: Viewer, member: Member) -> AccessKey | None:
    return current_links(viewer, [member]).get(member.pk)


def current_links(viewer: Viewer, members: Collection[Member]) -> dict[int, AccessKey]:
    """The newest live link of each who has one, by their pk."""
    viewer.require(Role.STAFF)
    by_pk = {member.pk: member for member in members}
    live = live_keys(AccessKey.Kind.LINK).select_related(None)
    links = {x.member_id: x for x in live.filter(member__in=by_pk, role=Role.PLAYER).order_by("id")}
    for pk, link in links.items():
        link.member = by_pk[pk]
    return links


def visible_tokens(viewer: Viewer) -> QuerySet[AccessKey]:
    """The tokens that the viewer may revoke: their own, or for an organiser, everyone's."""
    viewer.require(Role.REFEREE)
    tokens = live_keys(AccessKey.Kind.TOKEN).filter(member__campaign=viewer.campaign)
    return tokens if viewer.is_organiser else tokens.filter(member=viewer.member)


def create_key(member: Member, kind: AccessKey.Kind, role: Role, name: str = "") -> AccessKey:
    """Make a key with no check of rights: for the services below, and the demo."""
    key = _new_key(member, kind, role, name)
    save_valid(key)
    return key


def _new_key(member: Member, kind: AccessKey.Kind, role: Role, name: str = "") -> AccessKey:
    key = AccessKey(member=member, kind=kind, role=role, name=name)
    key.secret_hash = hash_secret(derive_secret(str(key.uuid)))
    return key


@writing()
def issue_link(viewer: Viewer, member: Member) -> AccessKey:
    """A link that signs in as `member` with a player's rights. An existing one is reused."""
    return issue_links(viewer, [member])[member.pk]


@writing()
def issue_links(viewer: Viewer, members: Collection[Member]) -> dict[int, AccessKey]:
    """As `issue_link`, by each member's pk."""
    links = current_links(viewer, members)
    lacking = [each for each in members if each.pk not in links or not secret_of(links[each.pk])]
    made = insert_all(_new_key(each, AccessKey.Kind.LINK, Role.PLAYER) for each in lacking)
    if made:
        viewer.audit_all(("link.issued", x, f"Gave {x} a sign-in link") for x in lacking)
    return links | {link.member_id: link for link in made}


@writing()
def revoke_links(viewer: Viewer, member: Member) -> Member:
    """End the member's links, and with them every session that one started."""
    viewer.require(Role.STAFF)
    links = live_keys(AccessKey.Kind.LINK).filter(member=member, role=Role.PLAYER)
    if links.update(revoked_at=timezone.now()):
        publish(member.campaign_id, ACCESS)
        viewer.audit("link.revoked", member, f"Revoked the sign-in link of {member}")
    return member


@writing()
def issue_token(viewer: Viewer, name: str) -> AccessKey:
    viewer.require(Role.REFEREE)
    if not name:
        raise Invalid.field("name", "Say what the token is for.")
    token = create_key(viewer.member, AccessKey.Kind.TOKEN, viewer.role, name)
    viewer.audit("token.issued", token, f"Made the API token {name}")
    return token


@writing()
def revoke_token(viewer: Viewer, token_id: UUID) -> AccessKey:
    token = visible_tokens(viewer).filter(uuid=token_id).first()
    if token is None:
        raise NotFound("token")
    token.revoked_at = timezone.now()
    token.save(update_fields=["revoked_at"])
    viewer.audit("token.revoked", token, f"Revoked the API token {token.name} of {token.member}")
    publish(viewer.campaign.pk, ACCESS)
    return token


def limit_tokens(member: Member, role: Role) -> None:
    """Lower the member's tokens to `role` for good. A player has none, so that revokes them."""
    tokens = live_keys(AccessKey.Kind.TOKEN).filter(member=member)
    above = tokens.filter(role__in=[each for each in Role if each.rank > role.rank])
    if role is Role.PLAYER:
        above.update(revoked_at=timezone.now())
    else:
        above.update(role=role)


def _personal_ending(link: AccessKey) -> str:
    carried = carried_secret(link.uuid)[-_PERSONAL_ENDING:]
    return carried or derive_secret(f"personal {link.uuid}")[:_PERSONAL_ENDING]


def hash_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
