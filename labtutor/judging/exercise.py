"""An exercise is data: a right answer, cases to try, hints, and the mistakes that we know."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, cached_property, partial
from random import Random
from typing import Any

from ..errors import InputError
from ..kinds.contract import Contract, contract_of
from ..kinds.function import FUNCTION, measured
from ..kinds.kind import Kind
from ..kinds.recorded import Recorded
from ..observing.cases import GENERAL, Case, Function, Shape, takes, with_positions_settled
from ..observing.observation import Observation
from ..running.source import signature_of
from .mistakes import Mistake, Rule, Sign
from .subject import Subject

Cases = Iterable[Any]  # each a tuple of arguments, or a dict of them by name


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write. It has the name and the parameters of `answer`."""

    answer: Function
    cases: Callable[[Random], Cases] | Cases
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    kinds: str = ""  # a word for each argument; see `cases`
    may_change: bool = False  # it may alter its arguments, whether or not the answer does
    must_change: bool = False  # it must alter them as the answer does, as well as return
    tolerance: float = 0  # an amount by which a float may be out, beyond its rounding
    rules: Sequence[Rule] = ()
    accepts: Sign | None = None  # results that are right, though not equal
    kind: Kind = FUNCTION
    is_published: bool = False  # Its answer comes with the kit, for anyone to read.
    subject: Subject = Subject()  # Its course gives it this.

    def __post_init__(self) -> None:
        if isinstance(self.hints, str):
            object.__setattr__(self, "hints", [self.hints])
        if not callable(self.cases):  # An iterator could be read only once.
            object.__setattr__(self, "cases", list(self.cases))

    @property
    def name(self) -> str:
        """The name of the function to write."""
        return self.answer.__name__

    @cached_property
    def contract(self) -> Contract:
        """What is compared."""
        if isinstance(self.answer, Recorded):
            recorded: Contract = self.answer.contract
            return recorded
        return contract_of(self.answer, self.cases_for(0), self.must_change, self.tolerance)

    @property
    def measures(self) -> dict[str, Function]:
        """What its rules count."""
        return {rule.name: rule.measure for rule in self.rules}

    def expected(self, case: Case) -> Any:
        """The answer's result."""
        return self.contract.result_of(self.answer, case)

    def answer_on(self, case: Case) -> Observation:
        """What the answer does on a case, and what its rules count of that, for a recording."""
        observation = self.contract.observation_of(self.answer, case)
        assert observation
        measures = {rule.name: rule.measure for rule in self.rules if rule.times}
        return replace(observation, counts=measured(self.answer, case, measures))

    def allows(self, rule: Rule, count: float, case: Case) -> bool:
        """Whether a count is within a rule's limit."""
        if count <= rule.spare or not rule.times:
            return count <= rule.spare
        recorded = self.answer.on(case) if isinstance(self.answer, Recorded) else None
        own = (
            recorded.counts if recorded else measured(self.answer, case, {rule.name: rule.measure})
        )
        return count <= rule.times * own.get(rule.name, 0) + rule.spare

    def smaller(self, case: Case) -> Iterable[Case]:
        """Cases that may show the same failure with less to read."""
        if isinstance(self.answer, Recorded):
            return (each for each in self.answer.spare if each.size < case.size)
        return case.smaller()

    def cases_for(self, seed: int | str) -> list[Case]:
        """The cases, smallest first. Those of seed 0 are the ones that a student sees."""
        if isinstance(self.answer, Recorded):
            return list(self.answer.spare if seed else self.answer.cases)
        if seed not in self._made:
            given = self.cases(Random(seed)) if callable(self.cases) else self.cases
            self._made[seed] = self.as_cases(given)
        return self._made[seed]

    def as_cases(self, given: Cases) -> list[Case]:
        """Tuples of arguments as cases, with those that are best to show first."""
        known = [kind.name for kind in (*GENERAL, *self.subject.kinds)]
        for word in (word for word in self.kinds.split() if word not in known):
            choice = ", ".join(sorted(known))
            raise InputError(f"{self.name}: kinds: there is no {word!r}. Try one of: {choice}")
        fits = cache(partial(takes, self.answer))
        cases = [self._case(arguments, fits) for arguments in given]
        cases = with_positions_settled(cases, len(self.kinds.split()))
        return sorted(cases, key=lambda case: (self.subject.is_trivial(case), case.size))

    def _case(self, arguments: Any, fits: Callable[[Shape], bool]) -> Case:
        """The first reading of what the instructor gave that suits the answer's parameters."""
        for placed, named in readings(arguments, self._parameters):
            if fits(Shape(len(placed), tuple(named))):
                case = Case.of([*placed, *named.values()], self.kinds, self.subject.kinds)
                return replace(case, keywords=tuple(named)) if named else case
        cause = f"each case of {self.name} must be a tuple of its arguments"
        raise InputError(f"{cause}, or a dict of them by name, but {arguments!r:.60} is not")

    @cached_property
    def _parameters(self) -> set[str]:
        return set(signature_of(self.answer).parameters)

    @cached_property
    def _made(self) -> dict[int | str, list[Case]]:
        return {}


def readings(arguments: Any, parameters: set[str]) -> Iterator[tuple[Sequence[Any], Any]]:
    """What a case may mean: the values to give in order, and those to give by name."""
    if isinstance(arguments, dict):
        if all(isinstance(key, str) for key in arguments):
            yield (), arguments
    elif isinstance(arguments, Sequence):
        last = arguments[-1] if len(arguments) > 1 else None
        if isinstance(last, dict) and last and last.keys() <= parameters:
            yield arguments[:-1], last
        yield arguments, {}
