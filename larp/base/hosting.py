"""The variables that make a site a hosted one. Needs no settings, since settings need it."""

import os
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from larp.base.data_folder import is_demo


class HostingError(Exception):
    """A variable cannot be used. The message is one sentence for a person."""


def postgres_database() -> dict[str, Any] | None:
    """The database that DATABASE_URL names. No message repeats the URL: it holds a password."""
    url = _variable("DATABASE_URL")
    if not url:
        return None
    advice = "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME, or be unset."
    try:
        database = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        raise HostingError(advice) from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise HostingError(advice)
    if find_spec("psycopg") is None:
        raise HostingError("DATABASE_URL needs the extra: install bonecaster[postgres].")
    # The threshold is for `larp.base.statements`. The ORM's own queries are never prepared.
    options = {"connect_timeout": 10, "prepare_threshold": 2}
    return {**database, "OPTIONS": options | database.get("OPTIONS", {})}


def public_url() -> str:
    """The address at which an HTTPS proxy offers the site, or nothing if there is no proxy."""
    url = _variable("BONECASTER_URL").removesuffix("/").lower().removesuffix(":443")
    if url and not _is_https_origin(url):
        raise HostingError("BONECASTER_URL must look like https://larp.example.org, with no path.")
    return url


def _is_https_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        return False
    return bool(parts.hostname) and url == f"https://{parts.hostname}{port}"


def _variable(name: str) -> str:
    # The demo and the benchmark must never reach a real site's database.
    return "" if is_demo() else os.environ.get(name, "").strip()
