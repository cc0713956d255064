"""Steps that tests of challenges share."""

from dueling.challenges import services
from dueling.challenges.progress import Progress
from dueling.challenges.queries import get_challenge
from dueling.duels.terms import Terms
from larp.campaign.events.days import current_day


def seen(viewer, challenge):
    return Progress(viewer, get_challenge(viewer, challenge.uuid))


def accept(viewer, challenge):
    return services.accept(viewer, challenge, seen(viewer, challenge).version)


def agreed(cast, white=None, black=None, **terms):
    return services.record(cast.referee, black or cast.marrow, white or cast.ysolde, Terms(**terms))


def confirm(viewer, challenge, character, card=0):
    today = current_day(viewer.campaign)
    return services.confirm(viewer, challenge, [(character, card)], today.uuid)
