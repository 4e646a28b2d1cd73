"""Count a function's work on its lists, sets and tries. Unlike a time, a count is repeatable."""

from collections.abc import Iterator
from typing import Any

from .exercise import Function


class Counted:
    """Stands in for a list, a set or a dict, and counts the comparisons and lookups made in it."""

    def __init__(self, real: Any, total: list[int]) -> None:
        self.real, self.total = real, total

    def inner(self, value: Any) -> Any:
        """Count one step. The dicts inside a dict are counted too."""
        self.total[0] += 1
        return Counted(value, self.total) if isinstance(value, dict) else value

    def __contains__(self, item: object) -> bool:
        if not isinstance(self.real, list):
            return bool(self.inner(item in self.real))
        try:
            self.total[0] += self.real.index(item) + 1
        except ValueError:
            self.total[0] += len(self.real)
            return False
        return True

    def __getitem__(self, key: Any) -> Any:
        return self.inner(self.real[key])

    def get(self, key: Any, default: Any = None) -> Any:
        return self.inner(self.real.get(key, default))

    def __iter__(self) -> Iterator[Any]:
        return map(self.inner, self.real)

    def __len__(self) -> int:
        return len(self.real)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


def count_work(function: Function, *args: Any) -> int:
    """How many comparisons and lookups `function(*args)` makes in its arguments after the first."""
    total = [0]
    function(
        *args[:1], *(Counted(a, total) if isinstance(a, list | set | dict) else a for a in args[1:])
    )
    return total[0]
