"""Check work on one exercise, and give the feedback."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..judging.exercise import Exercise
from ..judging.trial import Trial
from ..judging.verdict import verdict_on
from ..kinds.kind import Limits
from ..observing.bookmark import bookmark
from ..observing.cases import Case, Function
from ..running.browser import work_time
from ..running.errors import not_tried
from ..running.source import name_of
from .feedback import Feedback, passing

ALSO_PRINTS = (
    "It also prints something, which would show in any program that uses it. Take that out once "
    "you no longer need it."
)
Finding = tuple[Feedback, Trial | None]  # with the failing case, for whoever would replay it


def prints_unasked(trial: Trial) -> bool:
    """Whether a function that is only to return something has printed too."""
    exercise = trial.exercise
    is_to_return = exercise.kind.is_called and not exercise.contract.prints
    return is_to_return and not trial.case.scenario and bool(trial.observation.printed.strip())


def check(
    exercises: Mapping[str, Exercise], name: str, function: Function, more: Sequence[Case] = ()
) -> Finding:
    """Judge `function` as the exercise `name`, on its cases and any `more`, and explain that.

    It may call the other exercises.
    """
    began = work_time()
    exercise = exercises[name]
    others = {key: each for key, each in exercises.items() if key != name}
    if not (cases := [*exercise.cases_for(0), *more]):
        said = exercise.kind.unchecked(name, function)
        return Feedback(name, False, tried=False, advice=said), None
    with bookmark(function) as go_back:
        verdict = verdict_on(exercise, function, cases, Limits(others))
        if verdict.passed:
            feedback = passing(name_of(function), verdict.cases, exercise.has_hidden_cases)
            if any(map(prints_unasked, verdict.trials)):
                feedback = replace(feedback, advice=f"{feedback.advice} {ALSO_PRINTS}")
            return feedback, None
        go_back()
        if not (verdict.tried or verdict.misfit):
            said = not_tried(verdict.trials[0].run)
            return Feedback(name_of(function), False, tried=False, advice=said), None
        spent = work_time() - began
        from .failure import explained, with_other_parameters  # Right work need not wait for it.

        feedback = Feedback(name_of(function), False, hinted=name if exercise.hints else "")
        if verdict.misfit:
            return with_other_parameters(feedback, exercise, verdict.misfit), None
        return explained(feedback, verdict, others, go_back, work_time() - spent)
