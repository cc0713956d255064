from collections.abc import Callable

from larp.campaign.fields.models import Field
from larp.campaign.joining.contents import Contents, is_about_player


def summary_context(contents: Contents, reads: Callable[[Field], bool]) -> dict[str, object]:
    """For joining/summary.html. A field that is not read is left out, answered or not."""
    lines = [(f, text) for f in contents.fields if reads(f) and (text := contents.text(f))]
    ranks = {offer.skill: offer.title for offer in contents.skills.taken}
    return {
        "application": contents.application,
        "campaign": contents.application.campaign,
        "player_lines": [line for line in lines if is_about_player(line[0])],
        "character_lines": [line for line in lines if not is_about_player(line[0])],
        "skills": contents.skills,
        "skill_titles": list(ranks.values()),
    }
