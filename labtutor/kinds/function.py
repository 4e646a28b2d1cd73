"""An exercise that is a function: it is called with a case's values."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from ..observing.cases import Case, Function
from ..observing.observation import Observation, Raised, observed
from ..observing.plain import Other, Tolerance, prints_alike, without_addresses
from ..observing.scenario import Use
from ..running.browser import memory_used
from ..running.errors import LOOPS, NOT_TRIED, stop_reason, to_write
from ..running.guard import run
from . import texts
from .contract import PRINTED, RETURNED, Contract, Effects
from .kind import Kind, Limits, Observed, Workspace
from .screen import Screen

NO_FILE = Other("(there is no such file)")
GROWTH = 50  # A case may take so many times as long as any before it, since cases grow.


@dataclass(frozen=True)
class FunctionKind:
    """Functions run in this process, under the limits that `running.guard` keeps.

    Each other kind says only how it differs from this one.
    """

    use: ClassVar[Use] = Use.NAME
    is_called: ClassVar[bool] = True
    is_helper: ClassVar[bool] = True

    def find(self, name: str, workspace: Workspace) -> Function | None:
        found = workspace.variables.get(name)
        return found if callable(found) else None

    def observe(self, work: Function, case: Case, contract: Contract, limits: Limits) -> Observed:
        given = case.fresh()
        did = run(contract.calling(work, case), given, **vars(limits))
        observation = observed(did, case, given)
        if did.is_heavy:
            did.value = None
        return Observed(observation, did)

    def compared(
        self, observation: Observation, expected: Any, case: Case, contract: Contract
    ) -> Any:
        if observation.raised:
            is_asked_for = (
                isinstance(expected, Raised) and expected.name in observation.raised.bases
            )
            return expected if is_asked_for else observation.raised
        if case.scenario:
            return in_a_scenario(expected, contract.parts_of(observation))
        if contract.prints:
            wanted = expected[PRINTED] if isinstance(expected, Effects) else expected
            observation = replace(observation, printed=own_output(observation, wanted, contract))
        return contract.result(observation, case)

    def difference(self, expected: Any, got: Any) -> str:
        return texts.difference(expected, got)

    def as_expected(
        self, name: str, answer: Observation, case: Case, within: Tolerance
    ) -> Observation:
        return answer

    def to_write(self, name: str) -> str:
        return to_write(name)

    def unchecked(self, name: str, work: Any) -> str:
        return f"Not checked: the cases of {name} are hidden until it is graded."


@dataclass(frozen=True)
class ClassKind(FunctionKind):
    """A class is tried by scenarios alone."""

    is_helper: ClassVar[bool] = False

    def observe(self, work: Function, case: Case, contract: Contract, limits: Limits) -> Observed:
        """A class that fails for want of any body at all has not been tried."""
        seen = super().observe(work, case, contract, limits)
        if seen.run.error and is_empty(work):
            said = f"{NOT_TRIED} write the body of the class {work.__name__}, and run it."
            seen.run.error = NotImplementedError(said)
            return Observed(observed(seen.run, case, case.fresh()), seen.run)
        return seen


def is_empty(work: Any) -> bool:
    class Empty:
        pass

    is_plain = isinstance(work, type) and work.__bases__ == (object,)
    return is_plain and vars(work).keys() <= vars(Empty).keys()


FUNCTION: Kind = FunctionKind()
CLASS: Kind = ClassKind()


def in_a_scenario(expected: Any, parts: Mapping[str, Any], name: str = RETURNED) -> Any:
    """Those of the `parts` that the answer has too."""
    if isinstance(expected, Effects):
        return Effects({key: in_a_scenario(own, parts, key) for key, own in expected.items()})
    if not isinstance(expected, Screen):
        return parts[name]
    got = parts.get(PRINTED if name == RETURNED else name, NO_FILE)
    return expected if isinstance(got, Screen) and expected.is_matched_by(got) else got


def own_output(observation: Observation, wanted: Any, contract: Contract) -> str:
    """A call's output: all of it if that is right, and else without what its helpers printed."""
    if observation.printed == wanted:
        return observation.printed
    output = without_addresses(observation.own_printed or observation.printed)
    is_alike = isinstance(wanted, str) and prints_alike(wanted, output, contract.tolerance)
    return str(wanted) if is_alike else output


def observe_each(
    kind: Kind, work: Any, cases: Iterable[Case], contract: Contract, limits: Limits
) -> Iterator[Observed]:
    """What the work does on each case, up to one that never ends. Slow code earns more time."""
    limits = replace(limits, since=memory_used())
    for case in cases:
        yield (each := kind.observe(work, case, contract, limits))
        if stop_reason(each.run) in LOOPS:
            return
        limits = replace(limits, seconds=max(limits.seconds, GROWTH * each.run.seconds))


def measured(function: Function, case: Case, measures: Mapping[str, Function]) -> dict[str, float]:
    """What each measure counts of a call. One that cannot be taken counts nothing."""
    ready = case.calling(function)
    counts = {
        name: run(measure, [ready, *case.fresh()]).value for name, measure in measures.items()
    }
    return {name: float(count or 0) for name, count in counts.items()}
