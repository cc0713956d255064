"""A lesson is two BGAs: the teacher's and the pupil's, each naming the other."""

from collections.abc import Iterable, Sequence

from larp.campaign.downtime.models import Bga
from larp.campaign.learning.models import Grant
from larp.campaign.learning.queries import knows


def are_halves(teaching: Bga, learning: Bga) -> bool:
    """Whether two BGAs make one lesson. The pupil may leave the subject to the teacher."""
    return (
        (teaching.kind, learning.kind) == (Bga.Kind.TEACH, Bga.Kind.LEARN)
        and teaching.partner_id == learning.character_id
        and learning.partner_id == teaching.character_id
        and learning.subject_key in (None, teaching.subject_key)
    )


def pair_up(bgas: Iterable[Bga]) -> list[tuple[Bga, Bga]]:
    """Each teacher's BGA with a pupil's, using none twice. Named subjects are matched first."""
    lessons = [bga for bga in bgas if bga.is_lesson]
    pairs = []
    for learning in sorted(lessons, key=lambda bga: bga.subject_key is None):
        if teaching := next((each for each in lessons if are_halves(each, learning)), None):
            lessons.remove(teaching)
            pairs.append((teaching, learning))
    return pairs


def other_half(bga: Bga) -> Bga | None:
    """The partner's BGA that waits for this one, whatever its verdict so far."""
    theirs = Bga.objects.filter(character=bga.partner, state=Bga.State.SENT)
    return next((each for each in theirs if are_halves(bga, each) or are_halves(each, bga)), None)


def can_teach(teaching: Bga) -> bool:
    return teaching.subject is not None and knows(teaching.character, teaching.subject)


def without_unable_teachers(bgas: Sequence[Bga]) -> list[Bga]:
    """Leave out lessons whose teacher has lost the subject since they were accepted."""
    grants = Grant.objects.filter(character__in={bga.character_id for bga in bgas}, rank__gt=0)
    known = {(each.character_id, each.subject_key) for each in grants}
    return [
        bga
        for bga in bgas
        if bga.kind != Bga.Kind.TEACH or (bga.character_id, bga.subject_key) in known
    ]
