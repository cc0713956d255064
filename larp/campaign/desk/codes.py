"""Short sign-in codes, for a phone whose camera will not read a QR code.

Like a link's secret, a code is derived from its row's id and the site's secret key. Its hash is
keyed too, since 40 bits would not withstand a search through a copy of the database.
"""

import unicodedata
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from larp.base.refusals import Forbidden, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.models import AccessKey
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk import throttle
from larp.campaign.desk.models import SignInCode

LIFETIME = timedelta(minutes=15)
LENGTH = 8
# Crockford's base 32: what looks like a 0 or a 1 is read as one.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_OPENING = 3


def create_code(link: AccessKey) -> SignInCode:
    """End the member's earlier codes and make one. No rights are checked."""
    now = timezone.now()
    # Marked as used, since a clock that is put back would revive one that had only expired.
    SignInCode.objects.filter(link__member=link.member, used_at=None).update(used_at=now)
    code = SignInCode(link=link, expires_at=now + LIFETIME)
    code.code_hash = _hash(_derive(code))
    code.save()
    return code


def live_code(link: AccessKey) -> SignInCode | None:
    return _live_codes().filter(link=link).first()


def text_of(code: SignInCode) -> str | None:
    """The code as it is shown. None if it was made under another secret key, and so is dead."""
    text = _derive(code)
    return f"{text[:4]}-{text[4:]}" if _hash(text) == code.code_hash else None


def redeem_code(typed: str, browser: str) -> AccessKey:
    """Use the code up, and return the link that it stood for.

    Misses count against the browser, and against the code's first characters, so that dropping
    cookies buys no more guesses at any one code. They never count against an address, which a
    whole camp may share. Call it outside any transaction that its refusal would roll back.
    """
    signs = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    text = "".join(sign for sign in signs if sign.isalnum())
    if len(text) != LENGTH:
        raise Invalid.field("code", f"A code has {LENGTH} letters and digits, like K7QM-3XPD.")
    counters = [_hash(f"browser {browser}"), _hash(f"opening {text[:_OPENING]}")]
    with writing(even_if_read_only=True):
        throttle.require_tries_left(counters)
        if code := _live_codes().filter(code_hash=_hash(text)).first():
            code.used_at = timezone.now()
            code.save(update_fields=["used_at"])
            member = code.link.member
            Viewer.holding(code.link).audit("code.used", member, f"{member} signed in by code")
            return code.link
        throttle.count_miss(counters)
    raise Forbidden(
        "That code is mistyped, used or out of date. Check it, or ask the desk for a new one.",
        "bad_code",
    )


def _live_codes() -> QuerySet[SignInCode]:
    now = timezone.now()
    return SignInCode.objects.filter(
        used_at=None,
        expires_at__gt=now,
        # Any later, and the clock has been put back since it was made.
        expires_at__lt=now + 2 * LIFETIME,
        link__revoked_at=None,
        link__role=Role.PLAYER,
    ).select_related("link__member__campaign")


def _derive(code: SignInCode) -> str:
    digest = salted_hmac("bonecaster.codes", str(code.uuid), algorithm="sha256").digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:LENGTH])


def _hash(text: str) -> str:
    return salted_hmac("bonecaster.code-hashes", text, algorithm="sha256").hexdigest()
