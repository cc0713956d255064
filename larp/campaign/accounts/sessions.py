"""Django's sessions in the database, read by a prepared query, since every request reads one."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from larp.base.prepared import prepared


class SessionStore(db.SessionStore):
    """Sessions that keep their cookie when they seem to lapse, since the clock may be wrong."""

    _lapsed_key: str | None = None

    def load(self) -> dict[str, Any]:
        for data, expires_at in _stored(str(self.session_key)):
            if expires_at > timezone.now():
                return dict(_decoded(data, settings.SECRET_KEY))
            self._lapsed_key = self.session_key
        # Nothing is ever saved under a key that we did not issue, or that has lapsed.
        self._session_key = None
        return {}

    def exists(self, session_key: str | None) -> bool:
        return bool(_stored(str(session_key)))

    def is_empty(self) -> bool:
        """Whether the middleware may delete the session's cookie."""
        return self._lapsed_key is None and super().is_empty()

    def flush(self) -> None:
        super().flush()
        if self._lapsed_key:
            self.delete(self._lapsed_key)
            self._lapsed_key = None


@lru_cache(maxsize=4096)
def _decoded(data: str, secret_key: str) -> dict[str, Any]:
    """Kept under the signed text and the key that checks it. No session holds a list or a dict."""
    return SessionStore().decode(data)


@prepared
def _stored(key: str) -> QuerySet[Session, tuple[str, datetime]]:
    return Session.objects.filter(session_key=key).values_list("session_data", "expire_date")
