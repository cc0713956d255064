from contextlib import suppress

from dueling.lessons.exercises import Lesson
from dueling.lessons.models import Progress
from dueling.lessons.queries import get_step
from dueling.table.study_board import StudyBoard
from larp.base.refusals import ReadOnly
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer


def play(viewer: Viewer, lesson: Lesson, step: int, board: StudyBoard, action: str) -> None:
    """Answer an action on a step's board, and remember the step if that solves it.

    Raises Illegal for an action that is illegal or wrong.
    """
    exercise = get_step(lesson, step)
    exercise.respond(board, action)
    if exercise.is_solved(board):
        # While the game is at camp, the hosted site still teaches, though it remembers nothing.
        with suppress(ReadOnly):
            _remember(viewer, lesson, step)


@writing()
def _remember(viewer: Viewer, lesson: Lesson, step: int) -> None:
    rows = Progress.objects.filter(member=viewer.member, lesson=lesson.key)
    if not rows.filter(movement=lesson.movement, steps_done__gte=step).exists():
        values = {"movement": lesson.movement, "steps_done": step}
        Progress.objects.update_or_create(
            member=viewer.member,
            lesson=lesson.key,
            defaults=values | {"is_finished": step == len(lesson.steps)},
        )
