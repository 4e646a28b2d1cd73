"""An exercise is data: a right answer, cases to try, hints, and the mistakes that we know."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

from ..errors import InputError
from ..kinds.contract import Contract, contract_of
from ..kinds.function import FUNCTION, measured
from ..kinds.kind import Kind
from ..kinds.recorded import UNRECORDED, Recorded
from ..observing.cases import GENERAL, Case, Function, Shape, takes, with_positions_settled
from ..observing.observation import Observation
from ..observing.scenario import Scenario, Use, code_of
from ..running.source import names_in, signature_of
from .groups import Cases, Group, Part, groups_in, listed, parts_of
from .mistakes import Mistake, Rule, Sign
from .scenarios import Given, Writer
from .subject import Subject


@dataclass(frozen=True)
class Exercise:
    """Something for the learner to write. It has the name of `answer`, and must do as that does."""

    answer: Function
    cases: Cases = ()
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    kinds: str = ""  # a word for each argument; see `cases`
    may_change: bool = False  # it may alter its arguments, whether or not the answer does
    must_change: bool = False  # it must alter them as the answer does, as well as return
    tolerance: float = 0  # an amount by which a float may be out, beyond its rounding
    rules: Sequence[Rule] = ()
    accepts: Sign | None = None  # results that are right, though not equal
    points: float | None = None  # by default 1, and those of its groups
    hidden: bool = False  # All its cases are.
    by_hand: bool = False  # A person marks it.
    choices: Sequence[Any] = ()  # for a variable
    exact: bool = False  # Prompts and spacing count.
    any_order: bool = False  # of its result's items
    uses: Sequence[str] = ()  # names, keywords or signs that its code must have
    without: Sequence[str] = ()  # or must not
    raises: Any = ()  # the errors that the answer is meant to raise with no `raise`
    files: Sequence[str] = ()  # of data, which students get, and which each scenario has
    # Its course gives it the rest.
    kind: Kind = FUNCTION
    data: Mapping[str, bytes] = field(default_factory=dict)  # what those files hold
    solution: str = ""  # its worked cell, if that may be shown
    given: frozenset[str] = frozenset()  # the lines that are handed out in its cell
    is_published: bool = False  # Its answer comes with the kit, for anyone to read.
    subject: Subject = Subject()

    def __post_init__(self) -> None:
        for name in ("hints", "uses", "without", "files"):
            if isinstance(getattr(self, name), str):
                object.__setattr__(self, name, [getattr(self, name)])
        object.__setattr__(self, "cases", listed(self.cases))

    @property
    def name(self) -> str:
        """The name of what is to be written."""
        return self.answer.__name__

    @cached_property
    def groups(self) -> list[Group]:
        """A variable with no cases is compared with the answer, and a program is simply run."""
        usual: dict[Use, Cases] = {Use.READ: [self.name], Use.RUN: [()], Use.NAME: []}
        return groups_in(self.cases or usual[self.kind.use], self.hidden)

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.groups, self.points)

    @property
    def worth(self) -> float:
        return sum(part.points for part in self.parts)

    @property
    def has_hidden_cases(self) -> bool:
        if isinstance(self.answer, Recorded):
            return self.answer.has_hidden_cases
        return any(group.hidden for group in self.groups)

    @property
    def is_checked(self) -> bool:
        """Whether a student's own check can tell that it is right."""
        if isinstance(self.answer, Recorded):
            return bool(self.answer.cases)
        return not all(group.hidden for group in self.groups)

    @cached_property
    def contract(self) -> Contract:
        """What is compared."""
        if isinstance(self.answer, Recorded):
            recorded: Contract = self.answer.contract
            return recorded
        cases = self.all_cases(0)
        return contract_of(self.answer, cases, self.must_change, self.tolerance, self.exact)

    @cached_property
    def names_in_cases(self) -> list[str]:
        """Those that the lines of its cases use."""
        scenarios = filter(None, (case.scenario for case in self.all_cases(0)))
        lines = {line for each in scenarios for line in each.lines}
        return sorted({name for line in lines for name in names_in(code_of(line))})

    @property
    def measures(self) -> dict[str, Function]:
        """What its rules count."""
        return {rule.name: rule.measure for rule in self.rules}

    def expected(self, case: Case) -> Any:
        """The answer's result."""
        observation = self._observed(case)
        return self.contract.result(observation, case) if observation else UNRECORDED

    def _observed(self, case: Case) -> Observation | None:
        observation = self.contract.observation_of(self.answer, case)
        if not observation or isinstance(self.answer, Recorded):
            return observation
        return self.kind.as_expected(self.name, observation, case, self.contract.tolerance)

    def answer_on(self, case: Case) -> Observation:
        """What the answer does on a case, and what its rules count of that, for a recording."""
        observation = self._observed(case)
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
        """The cases that are not hidden, smallest first. A student sees those of seed 0."""
        if isinstance(self.answer, Recorded):
            return list(self.answer.spare if seed else self.answer.cases)
        return self.cases_in([group for group in self.groups if not group.hidden], seed)

    def all_cases(self, seed: int | str) -> list[Case]:
        return self.cases_in(self.groups, seed)

    def cases_in(self, groups: Sequence[Group], seed: int | str) -> list[Case]:
        found = []
        for group in groups:
            key = id(group), seed if callable(group.cases) else 0
            if key not in self._made:
                self._made[key] = self.as_cases(group.given(seed))
            found += self._made[key]
        return found if len(groups) == 1 else sorted(found, key=self._order)

    def _order(self, case: Case) -> tuple[bool, int]:
        return not case.scenario and self.subject.is_trivial(case), case.size

    def as_cases(self, given: Iterable[Any]) -> list[Case]:
        """What an instructor gave as cases, with those that are best to show first."""
        known = [kind.name for kind in (*GENERAL, *self.subject.kinds)]
        for word in (word for word in self.kinds.split() if word not in known):
            choice = ", ".join(sorted(known))
            raise InputError(f"{self.name}: kinds: there is no {word!r}. Try one of: {choice}")
        fits = cache(partial(takes, self.answer))
        cases = [case for each in given for case in self._cases(each, fits)]
        cases = with_positions_settled(cases, len(self.kinds.split()))
        return sorted(cases, key=self._order)

    def _cases(self, given: Any, fits: Callable[[Shape], bool]) -> list[Case]:
        """A string is code or, for a program, what is typed. So is any other case of a program."""
        if self.kind.use is Use.RUN and not isinstance(given, Given):
            given = Given(typed=given if isinstance(given, str | list | tuple) else [given])
        if isinstance(given, str) and (self.name in given or self.kind.use is Use.READ):
            given = Given(given)
        if not isinstance(given, Given):
            return [self._case(given, fits)]
        writer = Writer(self.answer, Scenario(self.name, self.kind.use, data=self.data))
        cases = writer.cases(given)
        return [case if case.scenario else self._case(case.values, fits) for case in cases]

    def _case(self, arguments: Any, fits: Callable[[Shape], bool]) -> Case:
        """The first reading of what the instructor gave that suits the answer's parameters."""
        for placed, named in readings(arguments, self._parameters):
            if fits(Shape(len(placed), tuple(named))):
                case = Case.of([*placed, *named.values()], self.kinds, self.subject.kinds)
                return replace(case, keywords=tuple(named)) if named else case
        cause = f"each case of {self.name} must be a tuple of its arguments"
        others = "a dict of them by name, or lines that use it"
        raise InputError(f"{cause}, {others}, but {arguments!r:.60} is not")

    @cached_property
    def _parameters(self) -> set[str]:
        return set(signature_of(self.answer).parameters)

    @cached_property
    def _made(self) -> dict[object, list[Case]]:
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
