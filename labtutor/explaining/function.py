"""Check a learner's function: try the cases, name the mistake, and find the smallest failure."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from inspect import Signature
from itertools import islice

from ..judging.contract import Effects
from ..judging.exercise import Exercise, Function, Mistake, Raised, Sign, Trial, takes
from ..judging.trial import Undo, attempt, bookmark, outside_variables
from ..observing.cases import Case, Shape
from ..phrases import count
from ..running.browser import memory_used, work_time
from ..running.errors import LOOPS, explain, fault, function_name, not_tried, stop_reason
from ..running.guard import MAX_SECONDS
from ..running.kit import is_learner_code
from ..running.source import name_of, signature_of, undecorated, variables_of
from .blame import blamed
from .diagnosis import diagnose, when
from .feedback import Feedback
from .repair.blamed_line import BlamedLine, blamed_line
from .texts import call_text, difference, shown

MAX_SHRINKS = 300  # calls
PATIENCE = 1  # seconds of processor time that wrong code may spend on more cases

Search = Callable[[list[Trial], Collection[str]], BlamedLine | None]  # given the sound helpers
Finding = tuple[Feedback, Trial | None]  # with the failing case, for whoever would replay it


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
    exercise = exercises[name]
    own_name = name_of(function)
    began = work_time()
    others = {key: each for key, each in exercises.items() if key != name}
    verdict = Feedback(own_name, False, hinted=name if exercise.hints else "")
    cases = exercise._cases(seed)
    for shape in dict.fromkeys(case.shape for case in cases):
        if not takes(function, shape):
            return with_other_parameters(verdict, exercise, shape), None
    with bookmark(function) as go_back:  # so that checking again says the same
        trials = tried(exercise, function, cases, others, to_the_end=explained)
        if not any(trial.fails for trial in trials):
            every = f"all {len(cases)} cases" if cases[1:] else "its one case"
            return Feedback(own_name, True, advice=f"It is right on {every}."), None
        if all(trial.got == Raised(NotImplementedError) for trial in trials):
            return Feedback(own_name, False, tried=False, advice=not_tried(trials[0].run)), None
        go_back()
        if not explained:
            return verdict, None
        helpers = called_helpers(trials, others)
        for key, helper in helpers.items():
            if not check(others, key, helper, seed, explained=False)[0]:
                theirs, trial = check(others, key, helper, seed)
                in_helper = replace(theirs, name=own_name, tried=True, helper=theirs.helper or key)
                return in_helper, trial
        proven = {
            k: others[k].answer for k, f in helpers.items() if has_the_parameters(f, others[k])
        }
        search = partial(blamed_line, proven=proven, seed=seed, began=began)
        return judged(verdict, trials, others, go_back, search, helpers)


def with_other_parameters(verdict: Feedback, exercise: Exercise, shape: Shape) -> Feedback:
    """The verdict on a function that cannot be called as a case calls it."""
    mistake = when("wrong number of parameters")
    given = " and ".join([count(shape.placed, "value"), *(f"{k}=..." for k in shape.keywords)])
    parameters = signature_of(exercise.answer).parameters.values()
    bare = Signature([each.replace(annotation=each.empty) for each in parameters])
    advice = mistake.advice.format(given, f"def {verdict.name}{bare}:")
    return replace(verdict, mistake=mistake.name, advice=advice)


def tried(
    exercise: Exercise,
    function: Function,
    cases: list[Case],
    quiet: Collection[str],
    to_the_end: bool,
) -> list[Trial]:
    """The trials, up to one that never finishes. Slow code earns more time while it is right."""
    trials = []
    seconds = MAX_SECONDS
    began = work_time()
    since = memory_used()
    failed = False
    for case in cases:
        trial = attempt(exercise, function, case, quiet, seconds=seconds, since=since)
        trials.append(trial)
        seconds = max(seconds, 50 * trial.run.seconds)
        failed = failed or trial.fails
        is_enough = not to_the_end or trial.run.is_heavy or work_time() - began > PATIENCE
        if stop_reason(trial.run) in LOOPS or (failed and is_enough):
            break
    return trials


def called_helpers(trials: list[Trial], others: Collection[str]) -> dict[str, Function]:
    """The learner's answers to other exercises that a failing case calls."""
    if stop_reason(trials[-1].run) in LOOPS:  # Each costs a second, and the loop shows where.
        return {}
    called = set().union(*(trial.run.called for trial in trials if trial.fails))
    theirs = variables_of(undecorated(trials[0].function))
    found = {}
    for key in (key for key in others if callable(theirs.get(key))):
        code = getattr(undecorated(theirs[key]), "__code__", None)
        if (
            code
            and code in called
            and is_learner_code(code)
            and theirs[key] is not trials[0].function
        ):
            found[key] = theirs[key]
    return found


def has_the_parameters(helper: Function, exercise: Exercise) -> bool:
    """Whether the right answer could be called in its place."""
    return list(signature_of(helper).parameters) == list(signature_of(exercise.answer).parameters)


def judged(
    verdict: Feedback,
    trials: list[Trial],
    others: Collection[str],
    go_back: Undo,
    search: Search,
    passed: Collection[str],
) -> Finding:
    """What happens, where, and why, each on its own evidence. Some helpers have `passed`."""
    exercise = trials[0].exercise
    function = trials[0].function
    if stop_reason(trials[-1].run) in LOOPS:
        return never_finishes(verdict, trials, others, search)
    lines = 50_000 + 5 * max(trial.run.lines for trial in trials)  # A smaller case needs no more.
    try_case = partial(attempt, exercise, function, quiet=others, lines=lines, since=memory_used())
    # A wrong result comes before a broken rule.
    failed = [trial for trial in trials if trial.fails]
    failed = [trial for trial in failed if trial.changed or trial.got != trial.expected] or failed
    pair = left_over_state(try_case, trials, failed, go_back)
    go_back()
    lead = search(trials, {*others} - {verdict.name})
    if pair:
        earlier, trial = pair
        verdict = replace(verdict, call=call_text(verdict.name, earlier) + "\n")
        return described(pointing(verdict, lead, trial), trial, when("state left over"))
    # A line that no failing case has run bears out no cause.
    is_reached = any(reaches(trial, lead) for trial in failed)
    evidence = blamed(lead, failed[0])[1] if is_reached else ""
    mistake, shows_it = diagnose(trials, failed, evidence)
    smallest = best_to_show(failed, shows_it, lead, try_case)
    verdict = replace(verdict, outside=outside_variables(function))
    return described(pointing(verdict, lead, smallest, passed), smallest, mistake)


def never_finishes(
    verdict: Feedback, trials: list[Trial], others: Collection[str], search: Search
) -> Finding:
    """The verdict when the last trial had to be stopped."""
    last = trials[-1]
    loop = fault(last.run)
    lead = search(trials, {*others} - {verdict.name, loop and function_name(loop[0].f_code)})
    if lead and not lead.changed:  # The loop itself is surer than half a cure.
        lead = None
    return described(pointing(verdict, lead, last), last, Mistake("never finishes", ""))


def best_to_show(
    failed: list[Trial], shows_it: Sign, lead: BlamedLine | None, try_case: Callable[[Case], Trial]
) -> Trial:
    """The smallest failure that shows the mistake and, if any does, reaches the blamed line."""
    shown = [trial for trial in failed if shows_it(trial)] or failed
    first = next((trial for trial in shown if reaches(trial, lead)), shown[0])
    far = reaches(first, lead)
    return shrink(first, try_case, lambda trial: shows_it(trial) and reaches(trial, lead) >= far)


def pointing(
    verdict: Feedback, lead: BlamedLine | None, trial: Trial, sound: Collection[str] = ()
) -> Feedback:
    """`verdict` with the line to look at, and the hints that lead on from it."""
    verdict = replace(verdict, **blamed(lead, trial, sound)[0])
    return replace(verdict, hinted=trial.exercise.name) if verdict.clues else verdict


def reaches(trial: Trial, lead: BlamedLine | None) -> bool:
    """Whether the trial ran the blamed line."""
    code = lead and lead.where.code
    if not lead or not code:
        return True
    return code.co_firstlineno + lead.edit.line - 1 in trial.run.called.get(code, ())


def described(verdict: Feedback, trial: Trial, mistake: Mistake | None) -> Finding:
    """`verdict` with a failing case and its mistake written in."""
    # Where other results are accepted too, the first difference may be no fault.
    own = trial.exercise
    is_loose = own.accepts and mistake and mistake.when and mistake in own.mistakes
    return replace(
        verdict,
        mistake=mistake.name if mistake else None,
        advice=mistake.advice if mistake else "",
        call=verdict.call + call_text(verdict.name, trial.case),
        expected="" if trial.got == trial.expected else shown(trial.expected),
        got=shown(trial.got),
        printed=own.contract.prints and not isinstance(trial.expected, Effects),
        difference="" if is_loose else difference(trial.expected, trial.got),
        error=explain(trial.run) if trial.run.error and trial.got != trial.expected else "",
        kinds=list(trial.case.kinds),
        sketch=own.subject.sketch(trial),
    ), trial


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
