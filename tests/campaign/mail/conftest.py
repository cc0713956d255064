import pytest

from larp.campaign.mail import services
from tests.campaign.mail.steps import SITE, give_address, server_at
from tests.mail_servers import AUTHORITY, discord_server, mail_server


@pytest.fixture(autouse=True)
def _hosted(settings, tmp_path, monkeypatch):
    """A hosted site with settings of its own, which trusts the tests' mail server."""
    settings.DATA_FOLDER = tmp_path / "data"
    settings.DATA_FOLDER.mkdir()
    settings.PUBLIC_URL, settings.HOSTED = SITE, True
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))


@pytest.fixture
def mailbox(cast):
    """The site's mail server. Pat has an address, and Riley has none."""
    with mail_server() as box:
        services.set_mail_server(cast.organiser, server_at(box.port))
        give_address(cast.player, "pat@example.org")
        yield box


@pytest.fixture
def discord(cast):
    with discord_server() as server:
        services.set_webhook(cast.organiser, server.webhook)
        yield server
