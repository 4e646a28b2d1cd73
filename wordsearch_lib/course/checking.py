"""Check a learner's function: try the cases, name the mistake, and find the smallest failure."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random

from ..grid import count
from ..running.explaining import LOOPS, not_tried, stop_reason
from ..running.tracing import is_learners
from .diagnosis import ADVICE, diagnose
from .exercise import Args, Exercise, Function, Mistake, Raised, Trial
from .feedback import Result
from .shrinking import size, smaller
from .trials import attempt, bookmark, fails, names_in_reach, outside_variables

MAX_SHRINKS = 300  # calls


def check(exercises: Mapping[str, Exercise], name: str, function: Function, seed: int) -> Result:
    """The verdict on `function` as the exercise `name`. It may call the other exercises."""
    go_back = bookmark(function)
    try:
        return verdict(exercises, exercises[name], function, seed, go_back)
    finally:
        go_back()  # so that checking again says the same


def verdict(
    exercises: Mapping[str, Exercise],
    exercise: Exercise,
    function: Function,
    seed: int,
    go_back: Callable[[], None],
) -> Result:
    """The work of `check`."""
    name, parameters = getattr(function, "__name__", exercise.name), exercise._parameters
    result = Result(name, False, _exercise=exercise, _function=function)
    if not takes(function, len(parameters)):
        mistake = "wrong number of parameters"
        first_line = f"def {name}({', '.join(parameters)}):"
        advice = ADVICE[mistake].format(count(len(parameters), "value"), first_line)
        return replace(result, mistake=mistake, _advice=advice)
    others = {key: each for key, each in exercises.items() if each is not exercise}
    try_case = partial(attempt, exercise, function, others=set(others))
    cases = [dict(zip(parameters, case, strict=True)) for case in exercise.cases(Random(seed))]
    trials = []
    for case in sorted(cases, key=size):
        trials.append(try_case(case))
        if stop_reason(trials[-1].run) in LOOPS:  # Each costs a second, so one is enough.
            result = replace(result, mistake="never finishes", _trial=trials[-1])
            broken = (rule for rule in exercise.rules if rule.when and rule.when(trials[-1]))
            return named(result, next(broken, None))
    failed = [trial for trial in trials if fails(exercise, trial)]
    if not failed:
        return replace(result, passed=True, _advice=f"It is right on all {len(trials)} cases.")
    if all(trial.got == Raised(NotImplementedError) for trial in trials):
        return replace(result, tried=False, _advice=not_tried(trials[0].run))

    called = set().union(*(trial.run.called for trial in failed))
    for key, helper in names_in_reach(function).items():
        code = getattr(helper, "__code__", None)
        if key in others and code in called and is_learners(helper.__code__):
            go_back()
            if not (theirs := check(others, key, helper, seed)).passed:
                return replace(theirs, name=name, tried=True, _helper=theirs._helper or key)

    if pair := left_over_state(try_case, trials, failed, go_back):
        mistake = "state left over"
        return replace(
            result, mistake=mistake, _advice=ADVICE[mistake], _before=pair[0], _trial=pair[1]
        )
    # A wrong result comes before a broken rule.
    failed = [trial for trial in failed if trial.changed or trial.got != trial.expected] or failed
    known, shows_it = diagnose(exercise, trials, failed)
    first = next(filter(shows_it, failed), failed[0])
    smallest = shrink(first, try_case, lambda trial: fails(exercise, trial) and shows_it(trial))
    return named(replace(result, _trial=smallest, _outside=outside_variables(function)), known)


def named(result: Result, mistake: Mistake | None) -> Result:
    """`result` with the name and the advice of a mistake."""
    return replace(result, mistake=mistake.name, _advice=mistake.advice) if mistake else result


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
    try_case: Callable[[Args], Trial],
    trials: list[Trial],
    failed: list[Trial],
    go_back: Callable[[], None],
) -> tuple[Args, Trial] | None:
    """A call, and a second call whose result depends on whether the first was made."""
    for trial in failed[:4]:
        go_back()
        alone = repr(try_case(trial.args).got)
        for earlier in [] if alone == repr(trial.got) else [trial, *trials]:
            go_back()
            try_case(earlier.args)
            after = try_case(trial.args)
            if repr(after.got) != alone and after.got != after.expected:
                return earlier.args, after
    return None


def shrink(trial: Trial, try_case: Callable[[Args], Trial], bad: Callable[[Trial], bool]) -> Trial:
    """The smallest case that we can reach from this one, and that is still `bad`."""
    candidates = smaller(trial.args)
    for _ in range(MAX_SHRINKS):
        args = next(candidates, None)
        if args is None or stop_reason((less := try_case(args)).run) in LOOPS:
            break
        # A case on which the right answer starts to raise has left the exercise's rules.
        if bad(less) and isinstance(less.expected, Raised) == isinstance(trial.expected, Raised):
            trial, candidates = less, smaller(args)
    return trial
