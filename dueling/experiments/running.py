"""Playing an experiment's bouts."""

from dueling.experiments.bouts import play
from dueling.experiments.questions import Experiment, Report
from larp.selfplay.pool import Progress, play_all


def run(
    experiment: Experiment, *, workers: int | None = None, on_progress: Progress = lambda *_: True
) -> Report | None:
    """Play an experiment and report, or return None once `on_progress(done, total)` is False.

    The report depends on the experiment alone. With one worker it is played in this process.
    """
    outcomes = play_all(play, experiment.bouts(), workers, on_progress)
    return None if outcomes is None else experiment.report(outcomes)
