"""Groups of cases, which may be hidden, and may carry some of an exercise's points."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from random import Random
from typing import Any

from .scenarios import Given

Cases = Callable[[Random], Iterable[Any]] | Iterable[Any]
MAX_POINTS = 10**6
ROUNDING = 1e-9


@dataclass(frozen=True)
class Group:
    """Some cases. If it has `points`, work that passes all of them earns those."""

    cases: Cases
    _: KW_ONLY
    points: float = 0
    hidden: bool = False  # Only grading has them.

    def __post_init__(self) -> None:
        object.__setattr__(self, "cases", listed(self.cases))

    def given(self, seed: int | str) -> Iterable[Any]:
        return self.cases(Random(seed)) if callable(self.cases) else self.cases


@dataclass(frozen=True)
class Part:
    """The groups that earn some points together."""

    groups: Sequence[Group]
    points: float


def listed(cases: Cases) -> Cases:
    """One case alone stands for a list of it. An iterator could be read only once."""
    if isinstance(cases, str | Given | Group):
        return [cases]
    return cases if callable(cases) else list(cases)


def groups_in(cases: Cases, hidden: bool) -> list[Group]:
    """The cases that are in no group, as one, and then the others."""
    if callable(cases):
        return [Group(cases, hidden=hidden)]
    groups = [each for each in cases if isinstance(each, Group)]
    loose = [each for each in cases if not isinstance(each, Group)]
    every = [Group(loose), *groups] if loose else groups
    return [replace(each, hidden=each.hidden or hidden) for each in every]


def parts_of(groups: Sequence[Group], total: float | None) -> list[Part]:
    """The points that no group has are for all the other cases. By default, that is 1."""
    for points in (total or 0, *(each.points for each in groups)):
        if type(points) not in (int, float) or not 0 <= points < MAX_POINTS:
            raise ValueError(f"points must be a number from 0 up, and not {points!r}")
    parts = [Part([each], each.points) for each in groups if each.points]
    others = [each for each in groups if not each.points]
    taken = sum(each.points for each in parts)
    rest = float(bool(others) or not parts) if total is None else total - taken
    if rest < -ROUNDING or (rest > ROUNDING and parts and not others):
        raise ValueError(f"it has {total:g} points, but its groups have {taken:g}")
    return [Part(others, max(rest, 0)), *parts] if others or not parts else parts
