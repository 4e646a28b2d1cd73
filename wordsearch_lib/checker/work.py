"""Count a function's work on its lists, sets and tries. Unlike a time, a count is repeatable."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from .exercise import Function


class Counted:
    """Stands in for a list, a set or a dict, and counts the comparisons and lookups made in it."""

    def __init__(self, real: Any, total: Counter[str]) -> None:
        self.real, self.total = real, total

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

    def get(self, key: Any, default: Any = None) -> Any:
        return self.inner(self.real.get(key, default))

    def __iter__(self) -> Iterator[Any]:
        return map(self.inner, self.real)

    def __len__(self) -> int:
        return len(self.real)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


def work_of(function: Function, *args: Any) -> Counter[str]:
    """A call's own "steps" in its arguments after the first, and what Python "searched"."""
    total = Counter[str]()
    rest = (Counted(a, total) if isinstance(a, list | set | dict) else a for a in args[1:])
    function(*args[:1], *rest)
    return total


def count_work(function: Function, *args: Any) -> int:
    """How many comparisons and lookups `function(*args)` makes in its arguments after the first."""
    return work_of(function, *args).total()
