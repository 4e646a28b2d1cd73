"""Check a learner's function: try the cases, name the mistake, and find the smallest failure."""

import inspect
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from ..grid import count
from ..running.errors import LOOPS, explain, fault, not_tried, stop_reason
from ..running.guard import MAX_SECONDS, is_learners
from ..running.source import name_of, undecorated, variables_of
from .arguments import Case
from .blame import blamed
from .diagnosis import diagnose, items, when
from .exercise import Exercise, Function, Mistake, Raised, Sign, Trial, takes
from .repair import Repair, repaired
from .trial import Undo, attempt, bookmark, outside_variables
from .values import call_text, difference, shown
from .verdict import Verdict

MAX_SHRINKS = 300  # calls
PATIENCE = 1  # seconds of processor time that wrong code may spend on more cases

Finding = tuple[Verdict, Trial | None]  # with the failing case, for whoever would replay it


def check(
    exercises: Mapping[str, Exercise],
    name: str,
    function: Function,
    seed: int,
    explained: bool = True,
) -> Finding:
    """The verdict on `function` as the exercise `name`. It may call the other exercises.

    Unless it is `explained`, a failing verdict says no more than that.
    """
    exercise, own_name, began = exercises[name], name_of(function), time.thread_time()
    others = {key: each for key, each in exercises.items() if key != name}
    verdict = Verdict(own_name, False, hinted=name if exercise.hints else "")
    cases = exercise._cases(seed)
    if not takes(function, number := len(cases[0].values)):
        mistake, parameters = when("wrong number of parameters"), inspect.signature(exercise.answer)
        first_line = f"def {own_name}({', '.join(parameters.parameters)}):"
        advice = mistake.advice.format(count(number, "value"), first_line)
        return replace(verdict, mistake=mistake.name, advice=advice), None
    with bookmark(function) as go_back:  # so that checking again says the same
        trials = tried(exercise, function, cases, others, to_the_end=explained)
        if not any(trial.fails for trial in trials):
            return Verdict(own_name, True, advice=f"It is right on all {len(cases)} cases."), None
        if all(trial.got == Raised(NotImplementedError) for trial in trials):
            return Verdict(own_name, False, tried=False, advice=not_tried(trials[0].run)), None
        go_back()
        if not explained:
            return verdict, None
        if key := faulty_helper(trials, others, seed):
            theirs, trial = check(others, key, variables_of(undecorated(function))[key], seed)
            return replace(theirs, name=own_name, tried=True, helper=theirs.helper or key), trial
        return judged(verdict, trials, others, go_back, seed, began)


def tried(
    exercise: Exercise,
    function: Function,
    cases: list[Case],
    quiet: Collection[str],
    to_the_end: bool,
) -> list[Trial]:
    """The trials, up to one that never finishes. Slow code earns more time while it is right."""
    trials, seconds, began, failed = [], MAX_SECONDS, time.thread_time(), False
    for case in cases:
        trials.append(trial := attempt(exercise, function, case, quiet, seconds=seconds))
        seconds = max(seconds, 50 * trial.run.seconds)
        failed = failed or trial.fails
        is_enough = not to_the_end or time.thread_time() - began > PATIENCE
        if stop_reason(trial.run) in LOOPS or (failed and is_enough):
            break
    return trials


def faulty_helper(trials: list[Trial], others: Mapping[str, Exercise], seed: int) -> str:
    """The first other exercise that a failing case calls, and that fails its own check."""
    if stop_reason(trials[-1].run) in LOOPS:  # Each costs a second, and the loop shows where.
        return ""
    called = set().union(*(trial.run.called for trial in trials if trial.fails))
    theirs = variables_of(undecorated(trials[0].function))
    for key in (key for key in others if callable(theirs.get(key))):
        code = getattr(undecorated(theirs[key]), "__code__", None)
        if code and code in called and is_learners(code) and theirs[key] is not trials[0].function:
            if not check(others, key, theirs[key], seed, explained=False)[0]:
                return key
    return ""


def judged(
    verdict: Verdict,
    trials: list[Trial],
    others: Collection[str],
    go_back: Undo,
    seed: int,
    began: float,
) -> Finding:
    """What happens, where, and why, each on its own evidence."""
    exercise, function, last = trials[0].exercise, trials[0].function, trials[-1]
    endless = fault(last.run) if stop_reason(last.run) in LOOPS else None
    sound = {*others} - {verdict.name, endless and endless[0].f_code.co_name}
    lines = 50_000 + 5 * max(trial.run.lines for trial in trials)  # A smaller case needs no more.
    try_case = partial(attempt, exercise, function, quiet=others, lines=lines)
    # A wrong result comes before a broken rule.
    failed = [trial for trial in trials if trial.fails]
    failed = [trial for trial in failed if trial.changed or trial.got != trial.expected] or failed
    is_endless = stop_reason(last.run) in LOOPS
    pair = None if is_endless else left_over_state(try_case, trials, failed, go_back)
    go_back()
    repair = repaired(trials, sound, seed, began)
    mistake: Mistake | None
    if is_endless:
        smallest, mistake = last, Mistake("never finishes", "")
    elif pair:
        smallest, mistake = pair[1], when("state left over")
        verdict = replace(verdict, call=call_text(verdict.name, pair[0]) + "\n")
    else:
        mistake, shows_it = diagnose(trials, failed, blamed(repair, failed[0])[1])
        shown = [trial for trial in failed if shows_it(trial)] or failed
        # The case that is shown should reach the line that is blamed.
        first = next((trial for trial in shown if reaches(trial, repair)), shown[0])
        far = reaches(first, repair)
        smallest = shrink(first, try_case, lambda t: shows_it(t) and reaches(t, repair) >= far)
        verdict = replace(verdict, outside=outside_variables(function))
    verdict = replace(verdict, **blamed(repair, smallest)[0])
    if verdict.clues:
        verdict = replace(verdict, hinted=exercise.name)
    return described(verdict, smallest, mistake)


def reaches(trial: Trial, repair: Repair | None) -> bool:
    """Whether the trial ran the blamed line."""
    if not repair:
        return True
    code = repair.where.code
    return code.co_firstlineno + repair.edit.line - 1 in trial.run.called.get(code, ())


def described(verdict: Verdict, trial: Trial, mistake: Mistake | None) -> Finding:
    """`verdict` with a failing case and its mistake written in."""
    # Where other results are accepted too, the first difference may be no fault.
    own = trial.exercise
    is_loose = own.accepts and mistake and mistake.when and mistake in own.mistakes
    grid, results = trial.case.grid, {"Expected": trial.expected, "Yours": trial.got}
    return replace(
        verdict,
        mistake=mistake.name if mistake else None,
        advice=mistake.advice if mistake else "",
        call=verdict.call + call_text(verdict.name, trial.case),
        expected="" if trial.got == trial.expected else shown(trial.expected),
        got=shown(trial.got),
        printed=trial.exercise.prints,
        difference="" if is_loose else difference(trial.expected, trial.got),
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
    """The smallest case that we can reach from this one, and that still fails and is `bad`."""
    for made, case in enumerate(islice(trial.case.smaller(), calls), 1):
        if stop_reason((less := try_case(case)).run) in LOOPS or less.run.seconds > PATIENCE / 20:
            break
        # A case on which the right answer starts to raise has left the exercise's rules.
        alike = isinstance(less.expected, Raised) == isinstance(trial.expected, Raised)
        if less.fails and bad(less) and alike:
            return shrink(less, try_case, bad, calls - made)
    return trial
