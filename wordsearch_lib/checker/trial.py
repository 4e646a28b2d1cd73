"""Try a function on one case, and keep what came of it as plain data."""

import copy
import inspect
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from numbers import Integral
from typing import Any

from ..running.guard import SWAPPING, Printed, run
from ..running.source import names_in, undecorated, variables_of
from .arguments import Case, File
from .exercise import Exercise, Function, Raised, Trial

MAX_ITEMS = 100_000

Undo = Callable[[], None]


class Other(str):
    """Stands for a value that is not plain data. It equals nothing, whatever that claimed."""

    __repr__ = str.__str__
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return False


class Huge(int):
    """A number with more digits than Python will print."""

    def __repr__(self) -> str:
        return "<a huge number>"


def plain(value: Any, seen: dict[int, Any], depth: int = 0) -> Any:
    """A copy of `value` in Python's own types, which no later call can change."""
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, int) and value.bit_length() > 10_000:  # Python refuses to print it.
        return Huge(value)
    if isinstance(value, str | Integral):
        return "".join(value) if isinstance(value, str) else int(value)
    kind = next((k for k in (list, tuple, dict, set, frozenset) if isinstance(value, k)), None)
    if not kind or len(value) > MAX_ITEMS or depth > 100:
        return Other(f"<{'a huge ' if kind else ''}{type(value).__name__}>")
    if id(value) not in seen:
        seen[id(value)] = Other("<itself>")
        items = map(list, value.items()) if kind is dict else [value]
        copies = [[plain(each, seen, depth + 1) for each in item] for item in items]
        seen[id(value)] = kind(copies if kind is dict else copies[0])
    return seen[id(value)]


def outcome(exercise: Exercise, trusted: Function, case: Case) -> Any:
    """What a right or wrong answer of the exercise's own makes of a case."""
    with SWAPPING, redirect_stdout((printed := Printed(sys.stdout)).stream()):
        try:
            value = trusted(*case.fresh())
        except Exception as error:
            return Raised(type(error))
    return printed.kept[0].decode(errors="replace") if exercise.prints else plain(value, {})


def attempt(
    exercise: Exercise,
    function: Function,
    case: Case,
    quiet: Collection[str] = (),
    expected: Any = ...,
    **limits: Any,
) -> Trial:
    """Run the learner's function. What the functions named in `quiet` print is left out."""
    expected = outcome(exercise, exercise.answer, case) if expected is ... else expected
    result = run(function, given := case.fresh(), quiet, **limits)
    got: Any = Raised(type(result.error)) if result.error else plain(result.value, {})
    if isinstance(expected, Raised) and isinstance(result.error, expected.kind):
        got = expected
    elif exercise.prints and not result.error:
        got = result.output if result.output == expected else result.own_output or result.output
    pairs = zip(case.values, given, strict=True) if not exercise.may_change else ()
    changed = any(differs(old, new) for old, new in pairs if not isinstance(old, File))
    return Trial(exercise, function, case, expected, got, result, changed)


def differs(old: Any, new: Any) -> bool:
    """Whether an argument has been changed. One that cannot be compared, as an array, has not."""
    with suppress(Exception):
        return bool(old != new) and old == copy.deepcopy(old)
    return False


def outside_variables(function: Function) -> list[str]:
    """The notebook's lists, strings and numbers that `function` uses. CAPITALS mark constants."""
    if not inspect.isfunction(function):
        return []
    used = names_in(function.__code__)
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
