"""Finding traditions, which are public. A key is a shipped one's name, or else an id."""

from dataclasses import dataclass
from uuid import UUID

from dueling import rules
from dueling.rules.words import sentence
from dueling.traditions.descriptions import describe_tradition
from dueling.traditions.models import HouseTradition
from larp.base.refusals import Invalid, NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer

_SHIPPED = {
    "arcane": "summon an army in a muster, then play",
    "running": "summon during play, in place of a move",
}


@dataclass(frozen=True)
class Listing:
    """A shipped tradition or a campaign's own."""

    key: str
    tradition: rules.Tradition
    description: str
    is_shipped: bool = False
    is_retired: bool = False

    @classmethod
    def of(cls, row: HouseTradition) -> "Listing":
        return cls(str(row.uuid), row.tradition, row.description, is_retired=row.is_retired)

    @property
    def name(self) -> str:
        return sentence(self.tradition.name)

    @property
    def words(self) -> list[str]:
        return describe_tradition(self.tradition)


def all_traditions(campaign: Campaign) -> list[Listing]:
    """Every tradition, with the shipped ones first and the retired ones last."""
    shipped = [
        Listing(key, rules.TRADITIONS[key], f"{sentence(gist)}.", is_shipped=True)
        for key, gist in _SHIPPED.items()
    ]
    return shipped + [Listing.of(row) for row in campaign.traditions.order_by("is_retired", "id")]


def tradition_choices(campaign: Campaign) -> list[tuple[str, str]]:
    """The key and a label of each tradition that a new duel may follow."""
    own = campaign.traditions.filter(is_retired=False).defer("definition")
    labels = [(key, key, gist) for key, gist in _SHIPPED.items()]
    labels += [(str(row.uuid), row.name, row.description) for row in own]
    return [(key, sentence(f"{name}: {gist}" if gist else name)) for key, name, gist in labels]


def get_tradition(campaign: Campaign, key: str) -> rules.Tradition:
    """The tradition with this key, even if retired: a challenge or tournament may name it."""
    if key in rules.TRADITIONS:
        return rules.TRADITIONS[key]
    for row in campaign.traditions.all():
        if str(row.uuid) == key:
            return row.tradition
    shipped = ", ".join(rules.TRADITIONS)
    raise Invalid.field("tradition", f"Choose {shipped} or one of this campaign's traditions.")


def require_current(campaign: Campaign, key: str) -> None:
    """Refuse a retired tradition, which nothing new may take up."""
    if key not in dict(tradition_choices(campaign)):
        raise Invalid.field("tradition", f"{get_tradition(campaign, key).name} has been retired.")


def get_house_tradition(viewer: Viewer, tradition_id: UUID) -> HouseTradition:
    row = viewer.campaign.traditions.filter(uuid=tradition_id).first()
    if row is None:
        raise NotFound("tradition")
    return row
