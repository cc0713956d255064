"""The demo's player has taken the first lesson, and begun the second."""

from dueling.lessons import queries, services
from larp.campaign.campaigns.viewer import Viewer


def add_lessons(player: Viewer) -> None:
    for key, steps in (("wizard", 4), ("muster", 1)):
        lesson = queries.get_lesson(player, key)
        for step, exercise in enumerate(lesson.steps[:steps], start=1):
            board = exercise.open()
            while not exercise.is_solved(board):
                services.play(player, lesson, step, board, str(exercise.next_action(board)))
