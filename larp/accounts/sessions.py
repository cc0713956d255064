"""Django's sessions in the database, read by a prepared query, since every request reads one."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from larp.core.prepared import prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for data, expires_at in _stored(str(self.session_key)):
            if expires_at > timezone.now():
                return self.decode(data)
        # A key that we did not issue, or that has expired, is never used again.
        self._session_key = None
        return {}


@prepared
def _stored(key: str) -> QuerySet[Session, tuple[str, datetime]]:
    return Session.objects.filter(session_key=key).values_list("session_data", "expire_date")
