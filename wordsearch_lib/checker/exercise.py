"""An exercise is data: a right answer, cases to try, hints, and the mistakes that we know."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import KW_ONLY, dataclass
from functools import cache, cached_property, partial
from random import Random
from typing import Any

from ..grid import PuzzleError
from ..running.guard import Run
from .arguments import Case

Function = Callable[..., Any]
Sign = Callable[["Trial"], Any]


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


def takes(function: Function, number: int) -> bool:
    """Whether `function` can be called with so many values."""
    try:
        inspect.signature(function).bind(*range(number))
    except TypeError:
        return False
    except ValueError:  # Some of Python's own functions do not say.
        pass
    return True


def mistake_from(name: str, text: Mapping[str, Any], **test: Any) -> Mistake:
    """A mistake of the kit's own, from its entry in a file of texts."""
    extras = {f"_{key}": text[key] for key in ("why", "line", "free") if key in text}
    return Mistake(name, text.get("says", ""), **extras, **test)


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write. It has the name and the parameters of `answer`."""

    answer: Function
    cases: Callable[[Random], Iterable[tuple[Any, ...]]]
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    kinds: str = ""  # a word for each argument; see `arguments`
    may_change: bool = False  # it may alter its arguments, as a sort in place does
    prints: bool = False  # its result is what it prints
    rules: Sequence[Mistake] = ()  # mistakes that fail a case even if its result is right
    accepts: Sign | None = None  # results that are right, though not equal

    @property
    def name(self) -> str:
        """The name of the function to write."""
        return self.answer.__name__

    def _cases(self, seed: int) -> list[Case]:
        """The cases, smallest first."""
        if seed not in self._made:
            given, fits = list(self.cases(Random(seed))), cache(partial(takes, self.answer))
            for values in given:
                if not isinstance(values, Sized) or not fits(len(values)):
                    cause = f"each case of {self.name} must be a tuple of its arguments"
                    raise PuzzleError(f"{cause}, but {values!r:.60} is not")
            cases = [Case.of(values, self.kinds) for values in given]
            self._made[seed] = sorted(cases, key=lambda case: case.size)
        return self._made[seed]

    @cached_property
    def _made(self) -> dict[int, list[Case]]:
        return {}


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
        accepts, rules = self.exercise.accepts, self.exercise.rules
        right = self.got == self.expected or (accepts and accepts(self))
        return self.changed or not right or any(rule.when and rule.when(self) for rule in rules)
