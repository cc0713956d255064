from collections.abc import Sequence

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields.access import require_reader
from larp.campaign.fields.queries import Answers, listed_fields

EMAIL_HEADING = "email"


def columns_for(
    viewer: Viewer, characters: Sequence[Character], *, with_private: bool
) -> list[tuple[str, dict[int, str]]]:
    """The roster's columns for fields: each heading, with a text for every character's pk.

    `with_private` adds private fields and email addresses. Raises Forbidden unless the viewer may
    read those.
    """
    viewer.require(Role.STAFF)
    if with_private:
        require_reader(viewer, "export them")
    fields = [each for each in listed_fields(viewer) if with_private or not each.is_private]
    answers = Answers(fields, characters)
    columns = [
        (field.name, {each.pk: answers.text(field, each) for each in characters})
        for field in fields
    ]
    if with_private:
        emails = dict(viewer.campaign.members.values_list("pk", "email"))
        addresses = {each.pk: emails.get(each.player_id or 0, "") for each in characters}
        columns.insert(0, (EMAIL_HEADING, addresses))
    return columns
