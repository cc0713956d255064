"""Getting a player's phone signed in. A link opens their grimoire, so a rival gets none."""

from larp.base.refusals import Forbidden
from larp.base.transactions import writing
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import plays_against
from larp.campaign.desk.codes import create_code
from larp.campaign.desk.models import SignInCode
from larp.campaign.people import keys


def require_no_duel(viewer: Viewer, member: Member) -> None:
    viewer.require(Role.STAFF)
    if plays_against(viewer, member):
        raise Forbidden(
            f"You are dueling {member}, so their sign-in is closed to you until it ends. "
            "Ask another member of staff.",
            "own_duel",
        )


def visible_link(viewer: Viewer, member: Member) -> AccessKey | None:
    require_no_duel(viewer, member)
    return keys.current_link(viewer, member)


@writing()
def issue_code(viewer: Viewer, member: Member) -> SignInCode:
    """Issue a new typed code, and a link too if they have none."""
    require_no_duel(viewer, member)
    code = create_code(keys.issue_link(viewer, member))
    viewer.audit("code.issued", member, f"Gave {member} a sign-in code")
    return code


@writing()
def replace_link(viewer: Viewer, member: Member) -> SignInCode:
    """For a lost phone or slip: end every link, code and session, and issue a link and a code."""
    keys.revoke_links(viewer, member)
    return issue_code(viewer, member)
