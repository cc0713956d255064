"""What a learner is told of a step."""

from dataclasses import asdict

from dueling.lessons.exercises import Lesson, advice_for, marks_for
from dueling.lessons.queries import get_step
from dueling.table.study_board import StudyBoard
from dueling.table.views import Json


def step_state(lesson: Lesson, step: int, board: StudyBoard) -> Json:
    exercise = get_step(lesson, step)
    exercise.dress(board)
    is_solved = exercise.is_solved(board)
    action = None if is_solved else exercise.next_action(board)
    help_offered = action and {
        "action": str(action),
        "text": advice_for(action, exercise.cards),
        "marks": asdict(marks_for(action)) | {"goal": board.marks.goal},
    }
    return board.state() | {
        "step": step,
        "step_count": len(lesson.steps),
        "is_solved": is_solved,
        "help": help_offered,
    }
