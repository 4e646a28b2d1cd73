"""Say why a function failed: the smallest case, the line, the mistake, and a repair."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from inspect import Signature

from ..judging.exercise import Exercise
from ..judging.mistakes import Mistake, Sign
from ..judging.trial import Trial, attempt
from ..judging.verdict import Verdict
from ..kinds.contract import Effects
from ..kinds.recorded import Recorded
from ..kinds.screen import Screen
from ..kinds.texts import SHORT, call_text, shown
from ..observing.bookmark import Undo
from ..observing.cases import Case, Function, Shape
from ..observing.observation import Raised
from ..observing.scenario import Use
from ..observing.secret import Secret
from ..phrases import count
from ..running.browser import memory_used
from ..running.data_tables import table_above
from ..running.errors import LOOPS, fault, function_name, stop_reason
from ..running.kit import is_learner_code
from ..running.source import definition, names_in, signature_of, undecorated, variables_of
from .bearing import bearing, ends, ends_the_state, has_anothers_type, most_borne_on
from .blame import blamed, pointed
from .crashes.causes import explain
from .diagnosis import KIND, NONE, borne_out, diagnose, proof_of, when
from .evident import Evident, evident_in
from .feedback import Feedback
from .function import Finding, check
from .repair.blamed_line import BlamedLine, blamed_line
from .shrinking import shrink

CURED = "Once line {} is mended, this case comes out right."
Search = Callable[[list[Trial], Collection[str]], BlamedLine | None]  # given the sound helpers


def explained(
    feedback: Feedback,
    verdict: Verdict,
    others: Mapping[str, Exercise],
    go_back: Undo,
    began: float,
) -> Finding:
    """Why a verdict went against a function. A helper that fails its own check comes first."""
    trials = verdict.trials
    if trials[0].exercise.kind.use is Use.READ:
        return on_a_value(feedback, next(trial for trial in trials if trial.fails)), None
    helpers = called_helpers(trials, others)
    for key, helper in helpers.items():
        theirs, trial = check(others, key, helper)
        if not theirs and others[key].is_checked:
            return replace(
                theirs, name=feedback.name, tried=True, helper=theirs.helper or key
            ), trial
    proven = {k: others[k].answer for k, f in helpers.items() if can_stand_in(others[k], f)}
    search = partial(blamed_line, proven=proven, began=began)
    return with_cause(feedback, trials, others, go_back, search, helpers)


def on_a_value(feedback: Feedback, trial: Trial) -> Feedback:
    """The feedback on a variable, which has no code to look into, and whose answer is not shown."""
    name = feedback.name
    line = call_text(name, trial.case)
    if trial.run.error and not isinstance(trial.expected, Raised):
        said = f"The check tried `{line}`. {explain(trial.run)}"
    elif isinstance(trial.expected, Secret):
        start = "" if line == name else f"The check looked at `{line}`. "
        said = start + trial.exercise.kind.difference(trial.expected, trial.got)
    else:
        said = f"This should be true, and is not: `{line}`"
    mistakes = [each for each in trial.exercise.mistakes if each.when]
    known = next((each for each in mistakes if proof_of(each, [trial], [trial], "")), None)
    advice = f"{said} {known.advice}" if known else said
    return replace(feedback, mistake=known.name if known else None, advice=advice)


def with_other_parameters(feedback: Feedback, exercise: Exercise, shape: Shape) -> Feedback:
    """The feedback on a function that cannot be called as a case calls it."""
    mistake = when("wrong number of parameters")
    given = " and ".join([count(shape.placed, "value"), *(f"{k}=..." for k in shape.keywords)])
    parameters = signature_of(exercise.answer).parameters.values()
    bare = Signature([each.replace(annotation=each.empty) for each in parameters])
    advice = mistake.advice.format(given, f"def {feedback.name}{bare}:")
    return replace(feedback, mistake=mistake.name, advice=advice)


def called_helpers(trials: list[Trial], others: Collection[str]) -> dict[str, Function]:
    """The learner's answers to other exercises that a failing case calls."""
    if stop_reason(trials[-1].run) in LOOPS:  # Each costs a second, and the loop shows where.
        return {}
    called = set().union(*(trial.run.called for trial in trials if trial.fails))
    theirs = variables_of(undecorated(trials[0].work))
    found = {}
    for key in (key for key in others if callable(theirs.get(key))):
        code = getattr(undecorated(theirs[key]), "__code__", None)
        if code and code in called and is_learner_code(code) and theirs[key] is not trials[0].work:
            found[key] = theirs[key]
    return found


def can_stand_in(exercise: Exercise, helper: Function) -> bool:
    """Whether the right answer could be called in its place."""
    if isinstance(exercise.answer, Recorded) or not exercise.kind.is_helper:
        return False
    return list(signature_of(helper).parameters) == list(signature_of(exercise.answer).parameters)


def with_cause(
    feedback: Feedback,
    trials: list[Trial],
    others: Collection[str],
    go_back: Undo,
    search: Search,
    passed: Collection[str],
) -> Finding:
    """What happens, where, and why, each on its own evidence. Some helpers have `passed`."""
    exercise = trials[0].exercise
    function = trials[0].work
    if stop_reason(trials[-1].run) in LOOPS:
        return never_finishes(feedback, trials, others, search)
    lines = 50_000 + 5 * max(trial.run.lines for trial in trials)  # A smaller case needs no more.
    try_case = partial(attempt, exercise, function, quiet=others, lines=lines, since=memory_used())
    # A wrong result comes before a broken rule.
    every = [trial for trial in trials if trial.fails]
    failed = [trial for trial in every if trial.changed or trial.got != trial.expected] or every
    is_steady = not exercise.contract.is_random  # Else no two runs can be compared.
    pair = left_over_state(try_case, trials, failed, go_back) if is_steady else None
    go_back()
    blame = search(trials, {*others} - {feedback.name}) if is_steady else None
    if pair:
        earlier, trial = pair
        blame = blame if blame and ends_the_state(blame, earlier, trial) else None
        feedback = replace(feedback, call=call_text(feedback.name, earlier) + "\n")
        return described(pointing(feedback, blame, trial), trial, when("state left over"))
    first = most_borne_on(blame, failed)
    if len(failed) < len(every) and not bearing(blame, first).changes:  # It may be a rule's line.
        failed = every
        first = most_borne_on(blame, failed)
    borne = bearing(blame, first)
    blame = blame if borne.changes else None
    failed.sort(key=lambda trial: trial is not first)
    # A line that no failing case has run bears out no cause.
    evidence = blamed(blame, first)[1] if borne.reaches else ""
    mistake, shows_it = diagnose(trials, failed, evidence, partial(ends, blame, failed))
    smallest = best_to_show(failed, shows_it, blame, try_case)
    smallest = first_line_unlike(smallest, failed)
    if smallest.case.scenario and not shows_it(smallest):
        mistake = None
    if exercise.kind.is_called:
        feedback = replace(feedback, outside=outside_variables(function))
    feedback = pointing(feedback, blame, smallest, passed)
    is_unexplained = not mistake or (not feedback.line and mistake in exercise.subject.mistakes)
    if is_unexplained and (evident := evident_in(smallest)):
        return described(with_evident(feedback, evident), smallest, evident.named_at(feedback.line))
    if has_anothers_type(blame, smallest, failed):
        is_of_type = mistake and mistake.name in (NONE.name, KIND.name)
        mistake = None if mistake and is_of_type and not borne_out(mistake, evidence) else mistake
        said = CURED.format(feedback.line) if bearing(blame, smallest).cures else ""
        return replace(described(feedback, smallest, mistake)[0], difference=said), smallest
    return described(feedback, smallest, mistake)


def with_evident(feedback: Feedback, evident: Evident) -> Feedback:
    """`feedback` with the line that shows a mistake, unless it has a line already."""
    if feedback.line:
        return feedback
    lit = pointed(evident.where, evident.where.name, evident.line, evident.look)
    return replace(feedback, outside=[], **lit)


def never_finishes(
    feedback: Feedback, trials: list[Trial], others: Collection[str], search: Search
) -> Finding:
    """The feedback when the last trial had to be stopped."""
    last = trials[-1]
    loop = fault(last.run)
    blame = search(trials, {*others} - {feedback.name, loop and function_name(loop[0].f_code)})
    # The loop itself is surer than half a cure, and nearer than another mistake.
    if blame and not (blame.changed and bearing(blame, last).changes):
        blame = None
    return described(pointing(feedback, blame, last), last, Mistake("never finishes", ""))


def best_to_show(
    failed: list[Trial], shows_it: Sign, blame: BlamedLine | None, try_case: Callable[[Case], Trial]
) -> Trial:
    """The smallest failure that shows the mistake, of those that the line bears most on."""
    first = most_borne_on(blame, [trial for trial in failed if shows_it(trial)] or failed)
    most = bearing(blame, first)
    return shrink(first, try_case, lambda trial: shows_it(trial) and bearing(blame, trial) >= most)


def first_line_unlike(trial: Trial, failed: list[Trial]) -> Trial:
    """The failure that ends at the earliest of a scenario's lines."""
    own = trial.case.scenario
    return next((each for each in failed if own and own.goes_on_from(each.case.scenario)), trial)


def pointing(
    feedback: Feedback, blame: BlamedLine | None, trial: Trial, sound: Collection[str] = ()
) -> Feedback:
    """`feedback` with the line to look at, and the hints that lead on from it."""
    feedback = replace(feedback, **blamed(blame, trial, sound)[0])
    return replace(feedback, hinted=trial.exercise.name) if feedback.clues else feedback


def described(feedback: Feedback, trial: Trial, mistake: Mistake | None) -> Finding:
    """`feedback` with a failing case and its mistake written in."""
    # Where other results are accepted too, the first difference may be no fault.
    own = trial.exercise
    is_loose = own.accepts and mistake and mistake.when and mistake in own.mistakes
    has_a_test = bool(own.accepts) and not own.is_published
    scenario = trial.case.scenario
    return replace(
        feedback,
        mistake=mistake.name if mistake else None,
        advice=mistake.advice if mistake else "",
        call=feedback.call + call_text(feedback.name, trial.case),
        expected="" if trial.got == trial.expected or trial.broken else shown(trial.expected),
        got=shown(trial.got),
        printed=is_printed(trial),
        is_loose=own.any_order or has_a_test,
        is_last_line=bool(scenario and own.kind.is_called and scenario.lines[1:]),
        difference="" if is_loose or has_a_test else first_difference(trial),
        error=explain(trial.run) if trial.run.error and trial.got != trial.expected else "",
        kinds=list(trial.case.kinds),
        sketch=own.subject.sketch(trial.case, trial.expected, trial.got),
    ), trial


def is_printed(trial: Trial) -> bool:
    if trial.case.scenario:
        return isinstance(trial.expected, Screen)
    return trial.exercise.contract.prints and not isinstance(trial.expected, Effects)


def first_difference(trial: Trial) -> str:
    is_sequence = isinstance(trial.expected, list | tuple | Screen)
    if trial.exercise.any_order and is_sequence and type(trial.got) is type(trial.expected):
        lacking, extra = trial.unmatched
        said = [f"Yours lacks {SHORT.repr(item)}." for item in lacking]
        return " ".join(
            said + [f"Yours has one {SHORT.repr(item)} too many." for item in extra[:1]]
        )
    return trial.exercise.kind.difference(trial.expected, trial.got)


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


def outside_variables(function: Function) -> list[str]:
    """The notebook's lists, strings and numbers that `function` takes from other cells.

    CAPITALS mark constants, which are meant to be shared.
    """
    if not inspect.isfunction(function):
        return []
    own = definition(function.__code__)
    used = [name for name in names_in(function.__code__) if not (own and table_above(own, name))]
    data = (str, int, list, tuple, set)
    return sorted(n for n in used if not n.isupper() and type(function.__globals__.get(n)) in data)
