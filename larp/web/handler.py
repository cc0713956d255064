"""Django's WSGI handler, remembering where each address leads. Finding it tries many routes."""

from functools import lru_cache

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.urls import ResolverMatch, resolve

_LONGEST_KEPT = 200


class Handler(WSGIHandler):
    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        path = request.path_info
        request.resolver_match = _route(path) if len(path) <= _LONGEST_KEPT else resolve(path)
        return request.resolver_match


@lru_cache(maxsize=2048)
def _route(path: str) -> ResolverMatch:
    match = resolve(path)
    # Only the debugging page reads these, and they are most of its size.
    match.tried = None
    return match
