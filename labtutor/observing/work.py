"""Count a function's work on its lists, sets and tries. Unlike a time, a count is repeatable."""

import operator
from collections import Counter
from collections.abc import Iterator, Set
from functools import partial, partialmethod
from inspect import signature
from typing import Any

from ..errors import InputError
from ..running.guard import run
from .cases import Function

REFLECTED = ("add", "and", "or", "sub", "xor")  # the operators that have a twin such as __radd__


class Work(Counter[str]):
    """A call's own "steps", and what Python "searched" for it. Loops over lists are added last."""

    def __init__(self) -> None:
        super().__init__()
        self.loops: list[tuple[int, Iterator[Any]]] = []


class Counted:
    """Stands in for a list, a set or a dict, and counts the comparisons and lookups made in it."""

    def __init__(self, real: Any, total: Work) -> None:
        self.real = real
        self.total = total

    def inner(self, value: Any) -> Any:
        """Count one step. The dicts inside a dict are counted too."""
        self.total["steps"] += 1
        return Counted(value, self.total) if isinstance(value, dict) else value

    def __contains__(self, item: object) -> bool:
        if not isinstance(self.real, list):
            return bool(self.inner(item in self.real))
        found = item in self.real
        self.total["searched"] += self.real.index(item) + 1 if found else len(self.real)
        return found

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return Counted(self.real[key], self.total)
        return self.inner(self.real[key])

    def keys(self) -> "Counted":
        return Counted(self.real.keys(), self.total)

    def items(self) -> Iterator[tuple[Any, Any]]:
        return ((key, self.inner(value)) for key, value in self.real.items())

    def index(self, item: object) -> Any:
        self.__contains__(item)  # for its cost
        return self.real.index(item)

    def count(self, item: object) -> Any:
        self.total["searched"] += len(self.real)
        return self.real.count(item)

    def copy(self) -> Any:
        self.total["steps"] += len(self.real)
        return self.real.copy()

    def get(self, key: Any, default: Any = None) -> Any:
        return self.inner(self.real.get(key, default))

    def __iter__(self) -> Iterator[Any]:
        if not isinstance(self.real, list) or isinstance(next(iter(self.real), None), dict):
            return map(self.inner, self.real)
        self.total.loops.append((len(self.real), loop := iter(self.real)))  # at full speed
        return loop

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """To `isinstance`, it is what it stands for."""
        return self.real.__class__

    def __len__(self) -> int:
        return len(self.real)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def operated(self, sign: str, flipped: bool, other: Any) -> Any:
        """`&`, `<=` and the like look up each item of the smaller side. `+` and `|` copy both."""
        sides = [self.real, other.real if isinstance(other, Counted) else other]
        lengths = [operator.length_hint(side) for side in sides]
        self.total["steps"] += sum(lengths) if sign in ("add", "or", "xor") else min(lengths)
        return getattr(operator, f"__{sign}__")(*sides[:: -1 if flipped else 1])


for sign in (*REFLECTED, "eq", "lt", "le", "gt", "ge"):
    setattr(Counted, f"__{sign}__", partialmethod(Counted.operated, sign, False))
for sign in REFLECTED:
    setattr(Counted, f"__r{sign}__", partialmethod(Counted.operated, sign, True))


def work_of(function: Function, *args: Any, through: Function | None = None) -> Work:
    """The work that a call does in its arguments after the first, or in those of `through`."""
    own = Work()
    inner = Work()

    def counting(called: Function, total: Work, /, *args: Any, **named: Any) -> Any:
        if named:  # Only the signature says which is the first.
            call = signature(called).bind(*args, **named)
            args, named = call.args, call.kwargs
        rest = (Counted(a, total) if isinstance(a, list | Set | dict) else a for a in args[1:])
        return called(*args[:1], *rest, **named)

    names = getattr(function, "__globals__", {})
    found = {name: value for name, value in names.items() if through and value is through}
    names.update({name: partial(counting, value, inner) for name, value in found.items()})
    try:
        counting(function, own, *args)
    finally:
        names.update(found)
    if through and not (inner or inner.loops):
        raise InputError(f"no work was counted in {through.__name__}. Does your function call it?")
    total = inner if through else own
    total["steps"] += sum(length - operator.length_hint(loop) for length, loop in total.loops)
    return total


def count_work(function: Function, *args: Any, through: Function | None = None) -> int:
    """How many comparisons and lookups `function(*args)` makes in its arguments after the first.

    If it passes a structure of its own to the function `through`, the work in that is counted.
    """
    return work_of(function, *args, through=through).total()


def count_searches(function: Function, *args: Any) -> int:
    """The part of that work which the call leaves to a list's own `in`, `index` and `count`."""
    return work_of(function, *args)["searched"]


def count_lines(function: Function, *args: Any) -> int:
    """How many of a learner's lines `function(*args)` runs."""
    return run(function, args).lines
