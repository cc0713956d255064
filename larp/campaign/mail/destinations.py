"""Where messages go. It is a file in the data folder, so that no backup holds its secrets."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from cattrs.preconf.json import make_converter
from django.conf import settings
from django.db import models

from larp.base.data_folder import replacing

_JSON = make_converter()


class Security(models.TextChoices):
    STARTTLS = "starttls", "STARTTLS, usually on port 587"
    TLS = "tls", "TLS, usually on port 465"
    NONE = "none", "None: only for a mail server on the site's own machine"


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    security: str
    sender: str
    username: str = ""
    password: str = field(default="", repr=False)


@dataclass
class Destinations:
    server: MailServer | None = None
    # Both are by the campaign's slug.
    webhooks: dict[str, str] = field(default_factory=dict, repr=False)
    # The latest deadline that players have been reminded of. No restore can put this back.
    reminded_until: dict[str, date] = field(default_factory=dict)


def is_sending_site() -> bool:
    """Only a site with a public address sends, which neither a laptop nor the demo has."""
    return bool(settings.PUBLIC_URL) and not settings.DEMO


def shows_mail() -> bool:
    return is_sending_site() or settings.DEMO


def offers_email() -> bool:
    """Whether players are shown what has to do with email."""
    return shows_mail() and read_destinations().server is not None


def read_destinations() -> Destinations:
    try:
        return _JSON.loads(_file().read_bytes(), Destinations)
    except FileNotFoundError:
        return Destinations()


def save_destinations(destinations: Destinations) -> None:
    """Read and save inside one `writing()`, so that no other change is lost."""
    with replacing(_file()) as file:
        file.write(_JSON.dumps(destinations).encode())


def _file() -> Path:
    return Path(settings.DATA_FOLDER) / "mail.json"
