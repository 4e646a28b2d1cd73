"""Judge a function on all its cases."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..kinds.function import observe_each
from ..kinds.kind import Limits
from ..observing.cases import Case, Function, Shape, misfit
from ..observing.observation import Raised
from ..running.browser import work_time
from .exercise import Exercise
from .trial import Trial, judge_here

UNWRITTEN = Raised("NotImplementedError")
PATIENCE = 1  # seconds of processor time that wrong code may spend on more cases


@dataclass(frozen=True)
class Verdict:
    """Whether the work passes, and the trials that show it."""

    trials: list[Trial]
    cases: int  # that it had to pass
    misfit: Shape | None = None  # a way of calling it, which its parameters do not allow

    @property
    def passed(self) -> bool:
        return len(self.trials) == self.cases and not any(trial.fails for trial in self.trials)

    @property
    def tried(self) -> bool:
        """Whether the learner has begun to write it."""
        return not self.trials or any(trial.got != UNWRITTEN for trial in self.trials)


def verdict_on(
    exercise: Exercise,
    function: Function,
    cases: Sequence[Case],
    limits: Limits,
    patience: float = PATIENCE,
) -> Verdict:
    """Judge a function in this process. Once it has failed, it goes on while `patience` lasts."""
    if shape := misfit(function, cases):
        return Verdict([], len(cases), shape)
    trials = []
    began = work_time()
    failed = False
    runs = observe_each(exercise.kind, function, cases, exercise.contract, limits)
    for case, observed in zip(cases, runs, strict=False):
        trials.append(
            trial := judge_here(exercise, function, case, observed, exercise.expected(case))
        )
        failed = failed or trial.fails
        if failed and (trial.run.is_heavy or work_time() - began >= patience):
            break
    return Verdict(trials, len(cases))
