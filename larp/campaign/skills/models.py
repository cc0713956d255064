from larp.campaign.learning.models import Ability


class Skill(Ability):
    kind = "skill"
    BOOK = "skills"
    IS_BOUGHT = True

    class Meta:
        ordering = ["sort_key"]
