"""Both classes leave an Identity in `request.auth`. Nothing reads `request.user`."""

from django.contrib.auth.models import AnonymousUser
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from larp.campaign.campaigns.models import AccessKey
from larp.campaign.people.identity import Identity, KeyIdentity, identify
from larp.campaign.people.keys import find_key


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Identity] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if header is None:
            return None
        scheme, _, secret = header.partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed("Send the header as `Authorization: Bearer TOKEN`.")
        token = find_key(AccessKey.Kind.TOKEN, secret.strip())
        if token is None:
            raise AuthenticationFailed("That token is unknown, or has been revoked.")
        return AnonymousUser(), KeyIdentity(token)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BrowserAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Identity] | None:
        identity = identify(request._request)
        if identity is None:
            return None
        self.enforce_csrf(request)
        return AnonymousUser(), identity


class IsSignedIn(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return request.auth is not None
