"""Who is asking, before we know which campaign they ask about."""

from dataclasses import dataclass
from uuid import UUID

from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from larp.base.names import sort_key
from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.accounts.models import User
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people import keys

_SESSION_LINK = "link"
_SESSION_IS_PERSONAL = "is_personal"


@dataclass(frozen=True)
class AccountIdentity:
    """Signed in by password: a member of any number of campaigns."""

    user: User

    def viewers(self) -> list[Viewer]:
        members = sorted(self._members(), key=lambda each: sort_key(each.campaign.name))
        return [Viewer.of(member) for member in members]

    def viewer_in(self, slug: str) -> Viewer:
        member = self._members().filter(campaign__slug=slug).first()
        if member is None:
            raise NotFound("campaign")
        return Viewer.of(member)

    def _members(self) -> QuerySet[Member]:
        return Member.objects.filter(user=self.user).select_related("campaign")


@dataclass(frozen=True)
class KeyIdentity:
    """Signed in by link or token: one member, and never the account behind it."""

    key: AccessKey
    is_personal: bool = False

    def viewers(self) -> list[Viewer]:
        return [Viewer.holding(self.key, is_personal=self.is_personal)]

    def viewer_in(self, slug: str) -> Viewer:
        if self.key.member.campaign.slug != slug:
            raise NotFound("campaign")
        return self.viewers()[0]


Identity = AccountIdentity | KeyIdentity


def identify(request: HttpRequest) -> Identity | None:
    """Who the browser's session belongs to. A revoked link's sessions belong to nobody."""
    if link_id := request.session.get(_SESSION_LINK):
        is_personal = request.session.get(_SESSION_IS_PERSONAL, False)
        return next((KeyIdentity(link, is_personal) for link in _live_link(UUID(link_id))), None)
    user = auth.get_user(request)
    return AccountIdentity(user) if isinstance(user, User) else None


def start_link_session(request: HttpRequest, link: AccessKey, *, is_personal: bool = False) -> None:
    # Not `auth.logout`, whose signal has axes take the write lock to tidy its table.
    request.session.flush()
    request.session[_SESSION_LINK] = str(link.uuid)
    request.session[_SESSION_IS_PERSONAL] = is_personal
    rotate_token(request)


def start_password_session(request: HttpRequest, user: User) -> None:
    auth.logout(request)
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@prepared
def _live_link(link_id: UUID) -> QuerySet[AccessKey]:
    return keys.live_keys(AccessKey.Kind.LINK).filter(uuid=link_id)
