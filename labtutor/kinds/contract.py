"""What an exercise asks for, as its answer shows: to return, to print, or to change a value."""

import random
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, MappingView
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from math import floor, isfinite, log10
from typing import Any

from ..observing.cases import Case, Function
from ..observing.observation import Observation, observed
from ..observing.plain import DECIMAL, EXACT, MAX_ITEMS, Table, Tolerance, plain
from ..observing.scenario import Scenario, Use
from ..running.guard import SWAPPING, Printed, Run
from ..running.source import signature_of
from .recorded import UNRECORDED, Recorded
from .screen import ROUNDING, Screen

RETURNED = "returned"
PRINTED = "printed"
FILE = "the file {}"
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
    is_exact: bool = False  # In a scenario, prompts and spacing count.
    is_random: bool = False  # The answer draws random numbers.

    @property
    def only_prints(self) -> bool:
        return self.prints and not self.returns and not self.changes

    def calling(self, function: Function, case: Case) -> Function:
        """The function, ready for a case's values."""
        ready = case.calling(function)
        is_gathered = self.is_lazy or case.scenario
        return (lambda *values: items_of(ready(*values))) if is_gathered else ready

    def to_change(self, case: Case) -> Mapping[int, str]:
        """The names of the values that must be changed, by their places in a case."""
        names = names_in(case, self.parameters) if self.changes and not case.scenario else []
        return {place: name for place, name in enumerate(names) if name in self.changes}

    def result(self, observation: Observation, case: Case) -> Any:
        """The parts that count, or else the error."""
        if observation.raised:
            return observation.raised
        if case.scenario:
            return self.result_of_scenario(observation, case.scenario)
        parts = {RETURNED: observation.returned} if self.returns else {}
        if self.prints:
            parts[PRINTED] = observation.printed
        for place, name in self.to_change(case).items():
            as_given = plain(case.values[place], {})
            parts[AFTERWARDS.format(name)] = observation.changed.get(place, as_given)
        if self.changes or len(parts) > 1:
            return Effects(parts)
        return observation.printed if self.prints else observation.returned

    def result_of_scenario(self, observation: Observation, scenario: Scenario) -> Any:
        """The parts that its last step has: one by itself, or several as `Effects`."""
        parts = self.parts_of(observation)
        if not scenario.has_value or (observation.returned is None and observation.printed):
            del parts[RETURNED]
        if not (scenario.has_output and observation.printed or scenario.use is Use.RUN):
            del parts[PRINTED]
        if observation.files and not observation.returned:
            parts.pop(RETURNED, None)
        return Effects(parts) if parts.keys() not in ({RETURNED}, {PRINTED}) else parts.popitem()[1]

    def parts_of(self, observation: Observation) -> dict[str, Any]:
        """All that the last step of a scenario did."""
        screen = partial(Screen.of, exact=self.is_exact, within=self.tolerance)
        files = {FILE.format(name): screen(text, ()) for name, text in observation.files.items()}
        printed = screen(observation.printed, observation.asked)
        return {RETURNED: observation.returned, PRINTED: printed, **files}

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
        except (Exception, SystemExit) as error:
            run.error = error
    run.output = printed.kept[0].decode(errors="replace")
    return run


def contract_of(
    answer: Function, cases: Iterable[Case], must_change: bool, tolerance: float, is_exact: bool
) -> Contract:
    """What the answer does in any of the cases."""
    declared = signature_of(answer).parameters.values()
    parameters = [each.name for each in declared if each.kind < each.VAR_POSITIONAL]
    calls = []
    changes: dict[str, None] = {}
    steps = []  # the last of each scenario
    gives_lazily = False
    chance = random_states()
    for case in cases:
        given = case.fresh()
        run = trusted_run(case.calling(answer), given)
        if case.scenario:
            steps.append(observed(run, case, given))
        elif not run.error:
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
        tolerance=Tolerance(ROUNDING, tolerance or ROUNDING * scale_of(calls + steps)),
        parameters=parameters,
        is_exact=is_exact,
        is_random=random_states() != chance,
    )


def random_states() -> list[object]:
    """What changes when Python's or NumPy's usual random numbers are drawn."""
    numpy = sys.modules.get("numpy.random")
    return [random.getstate(), numpy and repr(numpy.get_state())]


def scale_of(calls: list[Observation]) -> float:
    """1, unless all the results are smaller. Among results of 1e-19, 1e-20 is no rounding error."""
    floats = [x for call in calls for x in floats_in(call.returned)]
    floats += [float(text) for call in calls for text in DECIMAL.findall(call.printed)]
    largest = max((abs(x) for x in floats if isfinite(x) and x), default=1)
    return min(1, 10.0 ** floor(log10(largest)))  # A handout has this, so it keeps no digits.


def floats_in(value: Any, depth: int = 3) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif isinstance(value, Table):
        yield from floats_in(value.rows)
    elif depth and isinstance(value, list | tuple | set | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from floats_in(item, depth - 1)
