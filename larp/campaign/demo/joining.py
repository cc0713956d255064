"""The demo's join link, and an application in each state."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import kinds
from larp.campaign.joining import applying, deciding, links
from larp.campaign.joining.contents import Contents, as_given
from larp.campaign.joining.models import Application
from larp.campaign.ledger.pools import update_pool
from larp.campaign.skills.queries import settings_of

_STARTING_POINTS = 10
_STORY = "Carried the ferryman's lantern for nine years, and left the night that it went out."


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    organiser, staff = crew[Role.ORGANISER], crew[Role.STAFF]
    pool = settings_of(staff.campaign).pool
    assert pool is not None
    update_pool(staff, pool, {"starting_amount": _STARTING_POINTS})
    secret = links.secret_of(links.open_link(organiser)) or ""

    def sent(player: str, character: str, answers: dict[str, str], *skills: str) -> Application:
        application = applying.start(secret, {"player_name": player}, None, "demo")
        fields = {field.name: field for field in Contents(application).fields}
        values = {
            str(fields[name].uuid): as_given(fields[name], kinds.from_words(fields[name], text))
            for name, text in answers.items()
        }
        applying.change(application, {"character_name": character, **values})
        chosen = staff.campaign.skills.filter(name__in=skills)
        applying.choose_skills(application, {skill.reference: 1 for skill in chosen})
        return applying.send(application)

    approved = sent("Imogen Pryce", "Linnet Ashby", {"Race": "Human"}, "First Aid")
    deciding.approve(staff, approved, approved.revision, {"bones": 14})
    answers = {"Race": "Fenfolk", "Life story": _STORY, "Allergies": "Wasp stings"}
    sent("Tomasz Wren", "Corvin Reed", answers, "Herb Lore", "First Aid")
    sent(crew[Role.PLAYER].member.name, "Odile Marsh", {"Race": "Elf"}, "Weapon Training")
    returned = sent("Bea Lindqvist", "The Queen of Ammerlode", {"Age": "900"})
    note = "The queen is one of our own characters. Could yours be one of her heralds?"
    deciding.send_back(staff, returned, returned.revision, note)
    deciding.turn_down(staff, [sent("Cheap watches", "Buy now", {}).uuid])
    applying.start(secret, {"player_name": "Farid Haddad"}, None, "demo")
