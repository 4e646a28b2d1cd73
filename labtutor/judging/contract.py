"""What an exercise asks of a function, as its right answer shows: to return, print or change."""

import copy
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, MappingView, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from itertools import chain, islice
from math import isfinite
from typing import Any

from ..observing.cases import Case, File
from ..observing.plain import DECIMAL, EXACT, MAX_ITEMS, Tolerance, plain
from ..running.guard import SWAPPING, Printed
from ..running.source import signature_of

ROUNDING = 1e-9  # the share by which a float may always be out
RETURNED = "returned"
PRINTED = "printed"
AFTERWARDS = "{} afterwards"


class Effects(dict[str, Any]):
    """A result by its parts, for a function that does more than only return or only print."""


@dataclass(frozen=True)
class Did:
    """What one call did."""

    value: Any
    output: str
    arguments: Mapping[str, Any]  # as it left them, by the names of the answer's parameters


@dataclass(frozen=True)
class Contract:
    """The parts of a call that are compared."""

    returns: bool = True
    prints: bool = False
    changes: Collection[str] = ()  # the parameters whose arguments it must change
    is_lazy: bool = False  # The answer gives a range or an iterator, so only the items count.
    tolerance: Tolerance = EXACT

    def calling(self, function: Callable[..., Any], case: Case) -> Callable[..., Any]:
        """The function, ready for a case's values."""
        ready = case.calling(function)
        return (lambda *values: items_of(ready(*values))) if self.is_lazy else ready

    def result(self, did: Did, tolerance: Tolerance = EXACT) -> Any:
        """The parts that count, as plain data."""
        parts = {RETURNED: did.value} if self.returns else {}
        if self.prints:
            parts[PRINTED] = did.output
        for name in self.changes:
            parts[AFTERWARDS.format(name)] = did.arguments.get(name)
        if self.changes or len(parts) > 1:
            return Effects(plain(parts, {}, tolerance))
        return did.output if self.prints else plain(did.value, {}, tolerance)


def is_lazy(value: Any) -> bool:
    return isinstance(value, range | Iterator | MappingView)


def items_of(value: Any) -> Any:
    """A range or an iterator as a list. An endless one is cut where it is too long to show."""
    return list(islice(value, MAX_ITEMS + 1)) if is_lazy(value) else value


def names_of(answer: Callable[..., Any], case: Case) -> list[str]:
    """The name of the parameter that takes each of a case's values."""
    parameters = signature_of(answer).parameters.values()
    first = [each.name for each in parameters if each.kind < each.VAR_POSITIONAL]
    placed = len(case.values) - len(case.keywords)
    more = (f"argument {number + 1}" for number in range(len(first), placed))
    return [*islice(chain(first, more), placed), *case.keywords]


def trusted_call(function: Callable[..., Any], case: Case, names: Sequence[str]) -> Did:
    """Call one of the exercise's own functions, with no limits."""
    given = case.fresh()
    with SWAPPING, redirect_stdout((printed := Printed(sys.stdout)).stream()):
        value = function(*given)
    output = printed.kept[0].decode(errors="replace")
    return Did(value, output, dict(zip(names, given, strict=False)))


def differs(old: Any, new: Any) -> bool:
    """Whether an argument has been changed. One that cannot be compared, as an array, has not."""
    with suppress(Exception):
        return bool(old != new) and old == copy.deepcopy(old)
    return False


def changed_in(case: Case, afterwards: Iterable[Any]) -> list[int]:
    """The places of the arguments that a call has changed."""
    pairs = enumerate(zip(case.values, afterwards, strict=True))
    return [i for i, (old, new) in pairs if not isinstance(old, File) and differs(old, new)]


def contract_of(
    answer: Callable[..., Any], cases: Iterable[Case], must_change: bool, tolerance: float
) -> Contract:
    """What the answer does in any of the cases."""
    calls = []
    changes: dict[str, None] = {}
    for case in cases:
        names = names_of(answer, case)
        with suppress(Exception):
            calls.append(did := trusted_call(case.calling(answer), case, names))
            changes |= dict.fromkeys(names[i] for i in changed_in(case, did.arguments.values()))
    returns = any(did.value is not None for did in calls)
    prints = any(did.output for did in calls)
    if returns and not must_change:  # It may only have been careless with its arguments.
        changes = {}
    return Contract(
        returns=returns or not (prints or changes),
        prints=prints,
        changes=list(changes),
        is_lazy=any(is_lazy(did.value) for did in calls),
        tolerance=Tolerance(ROUNDING, tolerance or ROUNDING * scale_of(calls)),
    )


def scale_of(calls: list[Did]) -> float:
    """1, unless all the results are smaller. Among results of 1e-19, 1e-20 is no rounding error."""
    floats = [x for did in calls for x in floats_in(did.value)]
    floats += [float(text) for did in calls for text in DECIMAL.findall(did.output)]
    return min(1, max((abs(x) for x in floats if isfinite(x) and x), default=1))


def floats_in(value: Any, depth: int = 3) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif depth and isinstance(value, list | tuple | set | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from floats_in(item, depth - 1)
