"""Check a learner's function: try the cases, name the mistake, and find the smallest failure."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from ..grid import count
from ..running.errors import LOOPS, explain, not_tried, stop_reason
from ..running.guard import is_learners
from .arguments import Case
from .diagnosis import ADVICE, diagnose, items
from .exercise import Exercise, Function, Mistake, Raised, Sign, Trial
from .trial import Undo, attempt, bookmark, names_in_reach, outside_variables
from .values import call_text, difference, shown
from .verdict import Verdict

MAX_SHRINKS = 300  # calls

Finding = tuple[Verdict, Trial | None]  # with the failing case, for whoever would replay it


def check(exercises: Mapping[str, Exercise], name: str, function: Function, seed: int) -> Finding:
    """The verdict on `function` as the exercise `name`. It may call the other exercises."""
    with bookmark(function) as go_back:  # so that checking again says the same
        return judged(exercises, exercises[name], function, seed, go_back)


def judged(
    known: Mapping[str, Exercise], exercise: Exercise, function: Function, seed: int, go_back: Undo
) -> Finding:
    """The work of `check`."""
    others = {key: each for key, each in known.items() if each is not exercise}
    name, cases = getattr(function, "__name__", exercise.name), exercise._cases(seed)
    verdict = Verdict(name, False, hinted=exercise.name if exercise.hints else "")
    if not takes(function, number := len(cases[0].values)):
        mistake, parameters = "wrong number of parameters", inspect.signature(exercise.answer)
        first_line = f"def {name}({', '.join(parameters.parameters)}):"
        advice = ADVICE[mistake].format(count(number, "value"), first_line)
        return replace(verdict, mistake=mistake, advice=advice), None
    try_case, trials = partial(attempt, exercise, function, quiet=others), []
    for case in cases:
        trials.append(trial := try_case(case))
        if stop_reason(trial.run) in LOOPS:  # Each costs a second, so one is enough.
            return described(verdict, trial, Mistake("never finishes", ""))
    failed = [trial for trial in trials if trial.fails]
    if not failed:
        return Verdict(name, True, advice=f"It is right on all {len(trials)} cases."), None
    if all(trial.got == Raised(NotImplementedError) for trial in trials):
        return Verdict(name, False, tried=False, advice=not_tried(trials[0].run)), None

    called = set().union(*(trial.run.called for trial in failed))
    for key, helper in names_in_reach(function).items():
        if key in others and getattr(helper, "__code__", None) in called:
            go_back()
            theirs, case_of_theirs = check(others, key, helper, seed)
            if not theirs and is_learners(helper.__code__):
                helped = replace(theirs, name=name, tried=True, helper=theirs.helper or key)
                return helped, case_of_theirs

    if pair := left_over_state(try_case, trials, failed, go_back):
        verdict = replace(verdict, call=call_text(name, pair[0]) + "\n")
        return described(verdict, pair[1], Mistake("state left over", ADVICE["state left over"]))
    # A wrong result comes before a broken rule.
    failed = [trial for trial in failed if trial.changed or trial.got != trial.expected] or failed
    found, shows_it = diagnose(trials, failed)
    first = next(filter(shows_it, failed), failed[0])
    smallest = shrink(first, try_case, lambda trial: trial.fails and shows_it(trial))
    return described(replace(verdict, outside=outside_variables(function)), smallest, found)


def described(verdict: Verdict, trial: Trial, mistake: Mistake | None) -> Finding:
    """`verdict` with a failing case and its mistake written in."""
    grid, results = trial.case.grid, {"Expected": trial.expected, "Yours": trial.got}
    return replace(
        verdict,
        mistake=mistake.name if mistake else None,
        advice=mistake.advice if mistake else "",
        call=verdict.call + call_text(verdict.name, trial.case),
        expected="" if trial.got == trial.expected else shown(trial.expected),
        got=shown(trial.got),
        printed=trial.exercise.prints,
        difference=difference(trial.expected, trial.got),
        error=explain(trial.run) if trial.run.error and trial.got != trial.expected else "",
        kinds=list(trial.case.kinds),
        grid=list(grid.rows) if grid else [],
        results={title: drawable(value) for title, value in results.items()},
    ), trial


def drawable(result: Any) -> list[Any]:
    """The lines and the cells in a result."""
    parts = [list(part) if isinstance(part, tuple) else part for part in items(result)[:200]]
    cells: list[Any] = [p for p in parts if isinstance(p, list) and [*map(type, p)] == [int, int]]
    return cells or [part[:300] for part in parts if isinstance(part, str)]


def takes(function: Function, number: int) -> bool:
    """Whether `function` can be called with so many values."""
    try:
        inspect.signature(function).bind(*range(number))
    except TypeError:
        return False
    except ValueError:  # Some of Python's own functions do not say.
        pass
    return True


def left_over_state(
    try_case: Callable[[Case], Trial], trials: list[Trial], failed: list[Trial], go_back: Undo
) -> tuple[Case, Trial] | None:
    """A call, and a second call whose result depends on whether the first was made."""
    for trial in failed[:4]:
        go_back()
        alone = repr(try_case(trial.case).got)
        for earlier in [] if alone == repr(trial.got) else [trial, *trials]:
            go_back()
            try_case(earlier.case)
            after = try_case(trial.case)
            if repr(after.got) != alone and after.got != after.expected:
                return earlier.case, after
    return None


def shrink(
    trial: Trial, try_case: Callable[[Case], Trial], bad: Sign, calls: int = MAX_SHRINKS
) -> Trial:
    """The smallest case that we can reach from this one, and that is still `bad`."""
    for made, case in enumerate(islice(trial.case.smaller(), calls), 1):
        if stop_reason((less := try_case(case)).run) in LOOPS:
            break
        # A case on which the right answer starts to raise has left the exercise's rules.
        if bad(less) and isinstance(less.expected, Raised) == isinstance(trial.expected, Raised):
            return shrink(less, try_case, bad, calls - made)
    return trial
