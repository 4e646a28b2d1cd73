"""An exercise is data: a right answer, cases to try, hints, and the mistakes that we know."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, cached_property, partial
from random import Random
from typing import Any

from ..errors import InputError
from ..observing.cases import GENERAL, Case, Shape, with_positions_settled
from ..observing.plain import Tolerance
from ..running.guard import Run
from ..running.source import signature_of
from .contract import ROUNDING, Contract, contract_of
from .subject import Subject

Function = Callable[..., Any]
Sign = Callable[["Trial"], Any]
Cases = Iterable[Any]  # each a tuple of arguments, or a dict of them by name


@dataclass(frozen=True)
class Raised:
    """The outcome of a call that ended in an exception."""

    kind: type[BaseException]

    def __repr__(self) -> str:
        return f"raises {self.kind.__name__}"


@dataclass(frozen=True)
class Mistake:
    """A known mistake: code that behaves `like` a wrong function, or fails only `when` so."""

    name: str
    advice: str
    _: KW_ONLY
    like: Function | None = None
    when: Sign | None = None
    _why: str = ""  # a cause, which is told only if `_line` matches the evidence; see advice.toml
    _line: str = ""
    _free: bool = False  # as a rule, it costs no mark
    _is_of_form: bool = False  # A whole program that behaves `like` this only reports otherwise.
    _proofs: int = 1  # the failing cases that it takes to name it


def takes(function: Function, shape: Shape) -> bool:
    """Whether `function` can be called in this way."""
    try:
        signature_of(function).bind(*range(shape.placed), **dict.fromkeys(shape.keywords))
    except TypeError:
        return False
    except ValueError:  # Some of Python's own functions do not say.
        pass
    return True


def mistake_from(name: str, text: Mapping[str, Any], **test: Any) -> Mistake:
    """A mistake of the kit's own, from its entry in a file of texts."""
    extras = {f"_{key}": text[key] for key in ("why", "line", "free", "proofs") if key in text}
    return Mistake(name, text.get("says", ""), **extras, **test)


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
    prints: bool = False  # what it prints is all that counts, whatever the answer returns
    rules: Sequence[Mistake] = ()  # mistakes that fail a case even if its result is right
    accepts: Sign | None = None  # results that are right, though not equal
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
        if self.prints:
            return Contract(
                returns=False, prints=True, tolerance=Tolerance(ROUNDING, self.tolerance)
            )
        return contract_of(self.answer, self._cases(0), self.must_change, self.tolerance)

    def _cases(self, seed: int) -> list[Case]:
        """The cases, smallest first."""
        if seed not in self._made:
            given = self.cases(Random(seed)) if callable(self.cases) else self.cases
            self._made[seed] = self._in_order(given)
        return self._made[seed]

    def _in_order(self, given: Cases) -> list[Case]:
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
    def _made(self) -> dict[int, list[Case]]:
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


@dataclass(frozen=True)
class Trial:
    """One case, and what the learner's function made of it."""

    exercise: Exercise
    function: Function
    case: Case
    expected: Any
    got: Any
    run: Run
    changed: bool  # whether the call altered its arguments
    again: Callable[[Case], "Trial"] | None = None  # how to try another case, if not by a call

    @cached_property
    def fails(self) -> bool:
        """Whether the function is wrong on this case."""
        accepts = self.exercise.accepts
        rules = self.exercise.rules
        right = self.expected == self.got or (accepts and accepts(self))
        return self.changed or not right or any(rule.when and rule.when(self) for rule in rules)
