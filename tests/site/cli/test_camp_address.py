import pytest

from larp.campaign.campaigns.models import Campaign
from larp.site.cli import serve
from larp.site.cli.arguments import build_parser
from larp.site.cli.network import listen


@pytest.mark.parametrize(
    ("camp", "warns"),
    [
        ("http://127.0.0.9:{port}", True),
        ("http://127.0.0.7", True),
        ("http://127.0.0.8:{port}", False),
    ],
    ids=["another address", "another port", "the laptop's second address"],
)
def test_lan_warns_when_the_laptop_is_not_at_the_camp_address(
    transactional_db, settings, monkeypatch, capsys, camp, warns
):
    settings.ALLOWED_HOSTS, settings.LAN_URL = ["127.0.0.1"], ""
    listener = listen(0, lan=False)
    camp = camp.format(port=listener.getsockname()[1])
    Campaign.objects.create(slug="camp", name="Ammerlode", camp_address=camp)
    Campaign.objects.create(slug="unset", name="No address yet")
    monkeypatch.setattr(serve, "listen", lambda *_, **__: listener)
    monkeypatch.setattr(serve, "lan_addresses", lambda: ["127.0.0.7", "127.0.0.8"])
    monkeypatch.setattr(serve.uvicorn.Server, "run", lambda *_: None)
    assert serve.run(build_parser().parse_args(["serve", "--lan"])) == 0
    warnings = [line for line in capsys.readouterr().out.splitlines() if "printed codes" in line]
    assert [f"Ammerlode lead to {camp}," in line for line in warnings] == [True] * warns
