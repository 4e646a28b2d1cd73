"""Try a function on one case, and keep what came of it as plain data."""

import copy
import dis
import inspect
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from numbers import Integral
from typing import Any

from ..files.shipped import scratch_file
from ..running.tracing import run
from .exercise import Args, Exercise, File, Function, Raised, Trial

MAX_ITEMS = 100_000


class Other(str):
    """Stands for a value that is not plain data. It equals nothing, whatever that claimed."""

    __repr__ = str.__str__
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return False


def plain(value: Any, seen: dict[int, Any], depth: int = 0) -> Any:
    """A copy of `value` in Python's own types, which no later call can change."""
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, str | Integral):
        return "".join(value) if isinstance(value, str) else int(value)
    kind = next((k for k in (list, tuple, dict, set, frozenset) if isinstance(value, k)), None)
    if not kind or len(value) > MAX_ITEMS or depth > 100:
        return Other(f"<{'a huge ' * bool(kind)}{type(value).__name__}>")
    if id(value) not in seen:
        seen[id(value)] = Other("<itself>")
        items = map(list, value.items()) if kind is dict else [value]
        copies = [[plain(each, seen, depth + 1) for each in item] for item in items]
        seen[id(value)] = kind(copies if kind is dict else copies[0])
    return seen[id(value)]


def fresh(args: Args) -> list[Any]:
    """The arguments for one call, which shares them with no other."""
    return [scratch_file(a) if isinstance(a, File) else copy.deepcopy(a) for a in args.values()]


def outcome(exercise: Exercise, trusted: Function, args: Args) -> Any:
    """What a right or wrong answer of the exercise's own makes of a case."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            value = trusted(*fresh(args))
        except Exception as error:
            return Raised(type(error))
    return printed.getvalue() if exercise.prints else plain(value, {})


def attempt(exercise: Exercise, function: Function, args: Args, others: set[str]) -> Trial:
    """Run the learner's function. What the exercises named in `others` print is left out."""
    expected, given = outcome(exercise, exercise.answer, args), fresh(args)
    result = run(function, given)
    got: Any = Raised(type(result.error)) if result.error else plain(result.value, {})
    if isinstance(expected, Raised) and isinstance(result.error, expected.kind):
        got = expected
    elif exercise.prints and not result.error:
        own = "".join(text for printers, text in result.printed if not printers & others)
        got = own if own and result.output != expected else result.output
    pairs = zip(args.values(), given, strict=True)
    changed = any(before != after for before, after in pairs if not isinstance(before, File))
    return Trial(function, args, expected, got, result, changed)


def fails(exercise: Exercise, trial: Trial) -> bool:
    """Whether the learner's function is wrong on this case."""
    right = trial.got == trial.expected or (exercise.accepts and exercise.accepts(trial))
    return trial.changed or not right or any(r.when and r.when(trial) for r in exercise.rules)


def names_in_reach(function: Function) -> dict[str, Any]:
    """The variables outside `function` that it can see."""
    if not inspect.isfunction(function):
        return {}
    return function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)


def outside_variables(function: Function) -> tuple[str, ...]:
    """The notebook's lists, strings and numbers that `function` uses. CAPITALS mark constants."""
    if not inspect.isfunction(function):
        return ()
    used = {i.argval for i in dis.get_instructions(function) if i.opname == "LOAD_GLOBAL"}
    data = (str, int, list, tuple, set)
    return tuple(
        sorted(n for n in used if n.islower() and type(function.__globals__.get(n)) in data)
    )


def bookmark(function: Function) -> Callable[[], None]:
    """Returns a way to undo what calls of `function` leave in globals and default values."""
    reach = {k: v for k, v in names_in_reach(function).items() if k[0] != "_"}
    functions = [function, *filter(inspect.isfunction, reach.values())]
    defaults = [value for f in functions for value in getattr(f, "__defaults__", None) or ()]
    boxes = [(v, v.copy()) for v in [*reach.values(), *defaults] if type(v) in (list, dict, set)]
    names = getattr(function, "__globals__", {})
    bound = {name: names[name] for name in reach if name in names}

    def go_back() -> None:
        names.update(bound)
        for box, contents in boxes:
            if box != contents:  # quick: what is untouched is the very same object
                box.clear()
                box.extend(contents) if isinstance(box, list) else box.update(contents)

    return go_back
