"""Try a function on one case, and keep what came of it as plain data."""

import inspect
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from ..observing.cases import Case
from ..observing.plain import Other, prints_alike, steady, written_size
from ..running.data_tables import table_above
from ..running.guard import Run, run
from ..running.source import definition, names_in, undecorated, variables_of
from .contract import PRINTED, Did, Effects, changed_in, differs, names_of, trusted_call
from .exercise import Exercise, Function, Raised, Trial

MAX_WRITTEN = 1_000_000  # items and characters

Undo = Callable[[], None]


def outcome(exercise: Exercise, trusted: Function, case: Case) -> Any:
    """What a right or wrong answer of the exercise's own makes of a case."""
    contract = exercise.contract
    try:
        did = trusted_call(contract.calling(trusted, case), case, changing(exercise, case))
    except Exception as error:
        return Raised(type(error))
    return contract.result(did, contract.tolerance)


def changing(exercise: Exercise, case: Case) -> list[str]:
    """The names of a case's values, if any must be changed. They are slow to find."""
    return names_of(exercise.answer, case) if exercise.contract.changes else []


def attempt(
    exercise: Exercise,
    function: Function,
    case: Case,
    quiet: Collection[str] = (),
    expected: Any = ...,
    **limits: Any,
) -> Trial:
    """Run the learner's function. What the functions named in `quiet` print is left out."""
    contract = exercise.contract
    expected = outcome(exercise, exercise.answer, case) if expected is ... else expected
    result = run(contract.calling(function, case), given := case.fresh(), quiet, **limits)
    names = changing(exercise, case)
    got: Any
    if isinstance(expected, Raised) and isinstance(result.error, expected.kind):
        got = expected
    elif result.error:
        got = Raised(type(result.error))
    else:
        output = what_it_printed(result, expected, exercise) if contract.prints else ""
        got = contract.result(Did(result.value, output, dict(zip(names, given, strict=False))))
        if written_size(got, {}) > MAX_WRITTEN:
            got = Other(f"<a huge {type(result.value).__name__}>")
    if result.is_heavy:
        result.value = None
    asked = [i for i, name in enumerate(names) if name in contract.changes]
    changed = not exercise.may_change and bool({*changed_in(case, given)} - {*asked})
    return Trial(exercise, function, case, expected, got, result, changed)


def what_it_printed(result: Run, expected: Any, exercise: Exercise) -> str:
    """A call's output: all of it if that is right, and else without what its helpers printed."""
    wanted = expected[PRINTED] if isinstance(expected, Effects) else expected
    if result.output == wanted:
        return result.output
    output = steady(result.own_output or result.output)
    is_alike = isinstance(wanted, str) and prints_alike(wanted, output, exercise.contract.tolerance)
    return str(wanted) if is_alike else output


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


@contextmanager
def bookmark(function: Function) -> Iterator[Undo]:
    """Undo what calls of `function` leave in globals and default values: on demand, and at last."""
    reach = {k: v for k, v in variables_of(undecorated(function)).items() if k[0] != "_"}
    functions = [inspect.unwrap(function), *filter(inspect.isfunction, reach.values())]
    defaults = [value for f in functions for value in getattr(f, "__defaults__", None) or ()]
    boxes = [(v, v.copy()) for v in [*reach.values(), *defaults] if type(v) in (list, dict, set)]
    names = getattr(undecorated(function), "__globals__", {})
    bound = {name: names[name] for name in reach if name in names}

    def go_back() -> None:
        names.update(bound)
        for box, contents in boxes:
            if differs(contents, box) or len(box) != len(contents):
                box.clear()
                box.extend(contents) if isinstance(box, list) else box.update(contents)

    try:
        yield go_back
    finally:
        go_back()
