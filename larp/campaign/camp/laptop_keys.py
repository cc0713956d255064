"""On the hosted site: pairing laptops, recognising their keys, and revoking them."""

import secrets
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from larp.base.rate_limits import Allowance
from larp.base.refusals import Forbidden, NotFound
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.campaign.accounts.models import User
from larp.campaign.backups.services import require_keeper
from larp.campaign.camp.models import Laptop
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.keys import hash_secret

LINK_LIFETIME = timedelta(minutes=30)
PAIRING_TRIES = Allowance(10, 1 / 60, "That is too many tries at pairing. Wait a few minutes.")


def live_laptops() -> QuerySet[Laptop]:
    """Those that are paired, and links that can still be used."""
    owners = User.objects.filter(is_site_owner=True).values("username")
    is_fresh = Q(created_at__gt=timezone.now() - LINK_LIFETIME)
    return Laptop.objects.filter(is_fresh | ~Q(paired_at=None), revoked_at=None, owner__in=owners)


@writing(even_if_read_only=True)
def issue_code(viewer: Viewer, name: str) -> str:
    """Make the code of a pairing link, in place of any unused one."""
    require_keeper(viewer)
    if not settings.HOSTED:
        raise Forbidden("Only a hosted site goes to camp. Take this computer along.", "not_hosted")
    Laptop.objects.filter(paired_at=None).delete()
    code = secrets.token_urlsafe(16)
    save_valid(Laptop(name=name, owner=viewer.member.username, secret_hash=hash_secret(code)))
    viewer.audit("laptop.invited", None, f"Made a pairing link for the laptop {name}")
    return code


def redeem_code(code: str, address: str) -> str:
    """Use the code up, and return the laptop's key."""
    PAIRING_TRIES.require_some(address)
    PAIRING_TRIES.charge(address, 1)
    waiting = live_laptops().filter(secret_hash=hash_secret(code), paired_at=None)
    key = secrets.token_urlsafe(32)
    # Looked for first, so that a stranger holds up no writer.
    if waiting.exists():
        with writing(even_if_read_only=True):
            if waiting.update(secret_hash=hash_secret(key), paired_at=timezone.now()):
                return key
    raise Forbidden(
        "That pairing link is mistyped, used or out of date. Make a new one on the hosted site.",
        "bad_code",
    )


def find_laptop(key: str) -> Laptop:
    """The laptop with this key, even a revoked one, which may still hear how its trip ended."""
    laptop = Laptop.objects.exclude(paired_at=None).filter(secret_hash=hash_secret(key)).first()
    if laptop is None:
        raise Forbidden("The hosted site does not know this laptop. Pair it again.", "bad_key")
    return laptop


def require_live(laptop: Laptop) -> None:
    if not live_laptops().filter(pk=laptop.pk).exists():
        raise Forbidden(
            "This laptop's key was revoked, or the site has a new owner. "
            "Ask the site owner for a new pairing link.",
            "revoked",
        )


@writing(even_if_read_only=True)
def revoke(viewer: Viewer, laptop_id: UUID) -> None:
    require_keeper(viewer)
    laptop = Laptop.objects.filter(uuid=laptop_id).first()
    if laptop is None:
        raise NotFound("laptop")
    if laptop.revoked_at is None:
        laptop.revoked_at = timezone.now()
        laptop.save(update_fields=["revoked_at"])
        viewer.audit("laptop.revoked", None, f"Revoked the key of the laptop {laptop}")
