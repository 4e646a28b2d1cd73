"""What an exercise asks for, as its answer shows: to return, to print, or to change a value."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, MappingView
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from itertools import chain, islice
from math import isfinite
from typing import Any

from ..observing.cases import Case, Function
from ..observing.observation import Observation, observed
from ..observing.plain import DECIMAL, EXACT, MAX_ITEMS, Tolerance, plain
from ..running.guard import SWAPPING, Printed, Run
from ..running.source import signature_of
from .recorded import UNRECORDED, Recorded

ROUNDING = 1e-9  # the share by which a float may always be out
RETURNED = "returned"
PRINTED = "printed"
AFTERWARDS = "{} afterwards"


class Effects(dict[str, Any]):
    """A result by its parts, for a function that does more than only return or only print."""


@dataclass(frozen=True)
class Contract:
    """The parts of an observation that are compared."""

    returns: bool = True
    prints: bool = False
    changes: Collection[str] = ()  # the parameters whose arguments it must change
    is_lazy: bool = False  # The answer gives a range or an iterator, so only the items count.
    tolerance: Tolerance = EXACT
    parameters: list[str] = field(default_factory=list)  # of the answer, in their order

    @property
    def only_prints(self) -> bool:
        return self.prints and not self.returns and not self.changes

    def calling(self, function: Function, case: Case) -> Function:
        """The function, ready for a case's values."""
        ready = case.calling(function)
        return (lambda *values: items_of(ready(*values))) if self.is_lazy else ready

    def to_change(self, case: Case) -> Mapping[int, str]:
        """The names of the values that must be changed, by their places in a case."""
        names = names_in(case, self.parameters) if self.changes else []
        return {place: name for place, name in enumerate(names) if name in self.changes}

    def result(self, observation: Observation, case: Case) -> Any:
        """The parts that count, or else the error."""
        if observation.raised:
            return observation.raised
        parts = {RETURNED: observation.returned} if self.returns else {}
        if self.prints:
            parts[PRINTED] = observation.printed
        for place, name in self.to_change(case).items():
            as_given = plain(case.values[place], {})
            parts[AFTERWARDS.format(name)] = observation.changed.get(place, as_given)
        if self.changes or len(parts) > 1:
            return Effects(parts)
        return observation.printed if self.prints else observation.returned

    def observation_of(self, trusted: Function, case: Case) -> Observation | None:
        """What one of the course's own functions does on a case, if that can be known."""
        if isinstance(trusted, Recorded):
            return trusted.on(case)
        given = case.fresh()
        return observed(
            trusted_run(self.calling(trusted, case), given), case, given, self.tolerance
        )

    def result_of(self, trusted: Function, case: Case) -> Any:
        observation = self.observation_of(trusted, case)
        return self.result(observation, case) if observation else UNRECORDED


def is_lazy(value: Any) -> bool:
    return isinstance(value, range | Iterator | MappingView)


def items_of(value: Any) -> Any:
    """A range or an iterator as a list. An endless one is cut where it is too long to show."""
    return list(islice(value, MAX_ITEMS + 1)) if is_lazy(value) else value


def names_in(case: Case, parameters: list[str]) -> list[str]:
    """The name of the parameter that takes each of a case's values."""
    placed = case.shape.placed
    more = (f"argument {number + 1}" for number in range(len(parameters), placed))
    return [*islice(chain(parameters, more), placed), *case.keywords]


def trusted_run(function: Function, given: list[Any]) -> Run:
    """Call one of the course's own functions, with no limits."""
    run = Run()
    with SWAPPING, redirect_stdout((printed := Printed(sys.stdout)).stream()):
        try:
            run.value = function(*given)
        except Exception as error:
            run.error = error
    run.output = printed.kept[0].decode(errors="replace")
    return run


def contract_of(
    answer: Function, cases: Iterable[Case], must_change: bool, tolerance: float
) -> Contract:
    """What the answer does in any of the cases."""
    declared = signature_of(answer).parameters.values()
    parameters = [each.name for each in declared if each.kind < each.VAR_POSITIONAL]
    calls = []
    changes: dict[str, None] = {}
    gives_lazily = False
    for case in cases:
        given = case.fresh()
        run = trusted_run(case.calling(answer), given)
        if not run.error:
            calls.append(call := observed(run, case, given))
            changes |= dict.fromkeys(names_in(case, parameters)[place] for place in call.changed)
            gives_lazily = gives_lazily or is_lazy(run.value)
    returns = any(call.returned is not None for call in calls)
    prints = any(call.printed for call in calls)
    if returns and not must_change:  # It may only have been careless with its arguments.
        changes = {}
    return Contract(
        returns=returns or not (prints or changes),
        prints=prints,
        changes=list(changes),
        is_lazy=gives_lazily,
        tolerance=Tolerance(ROUNDING, tolerance or ROUNDING * scale_of(calls)),
        parameters=parameters,
    )


def scale_of(calls: list[Observation]) -> float:
    """1, unless all the results are smaller. Among results of 1e-19, 1e-20 is no rounding error."""
    floats = [x for call in calls for x in floats_in(call.returned)]
    floats += [float(text) for call in calls for text in DECIMAL.findall(call.printed)]
    return min(1, max((abs(x) for x in floats if isfinite(x) and x), default=1))


def floats_in(value: Any, depth: int = 3) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif depth and isinstance(value, list | tuple | set | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from floats_in(item, depth - 1)
