"""Check work on one exercise, and give the feedback."""

from collections.abc import Mapping, Sequence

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

Finding = tuple[Feedback, Trial | None]  # with the failing case, for whoever would replay it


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
            return passing(name_of(function), verdict.cases, exercise.has_hidden_cases), None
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
