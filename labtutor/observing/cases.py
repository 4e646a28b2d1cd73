"""The arguments of one call, what kind each is, and so how the call can be made smaller.

An argument's kind is the exercise's own word for it, or else comes from its value. A subject adds
its own kinds to these:

    words        a list or set of strings, of which any may be left out
    list         any other list or set of single values or tuples, of which any may be left out
    number       a whole number, which may be a position in another argument
    constant     a string, or whatever else stays as it is while the others shrink
    fixed        anything else. It may depend on the other arguments, so they stay as they are.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..files.scratch import scratch_file
from ..running.source import signature_of
from .copying import copied
from .scenario import Playing, Scenario

Function = Callable[..., Any]


class File(str):
    """In a case, the text of a file. The function is given the name of a file that holds it."""


@dataclass(frozen=True)
class ArgumentKind:
    """What an argument is, and so how it is shown and made smaller."""

    name: str
    fits: Callable[[Any], bool] | None = None  # whether a value shows itself to be one
    smaller: Callable[["Case"], Iterator["Case"]] | None = None  # the case with less of it
    shown: Callable[[Any], str] = repr  # as Python, on one line or several


@dataclass(frozen=True)
class Shape:
    """How a call is made."""

    placed: int  # the number of values that are given in order
    keywords: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case:
    """The arguments of one call, and their kinds; or, as its one value, a scenario."""

    values: tuple[Any, ...]
    kinds: tuple[str, ...]
    known: Sequence[ArgumentKind] = field(default=(), compare=False, repr=False)
    keywords: tuple[str, ...] = ()  # the names by which its last values are given

    @classmethod
    def of(cls, values: Sequence[Any], said: str, own: Sequence[ArgumentKind] = ()) -> "Case":
        """`said` has the exercise's words for the first arguments; `own` the subject's kinds."""
        known = (*GENERAL, *own)
        named = said.split()
        guessed = [kind_of(value, known) for value in values[len(named) :]]
        kinds = [*named, *(kind.name for kind in guessed)]
        if sum(bool(kind.smaller) for kind in guessed) > 1:
            kinds.append("fixed")  # Two lists may have to match, as keys and their values do.
        return cls(tuple(values), tuple(kinds), known)

    @classmethod
    def playing(cls, scenario: Scenario) -> "Case":
        return cls((scenario,), ("fixed",))

    @cached_property
    def scenario(self) -> Scenario | None:
        return next((each for each in self.values[:1] if isinstance(each, Scenario)), None)

    @property
    def shape(self) -> Shape:
        return Shape(len(self.values) - len(self.keywords), self.keywords)

    def calling(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, made to take all that `fresh` gives, in order."""
        if not self.keywords and not self.scenario:
            return function
        placed = self.shape.placed

        def call(*values: Any) -> Any:
            if self.scenario:
                return values[0].play(function)
            named = dict(zip(self.keywords, values[placed:], strict=True))
            return function(*values[:placed], **named)

        vars(call)["work"] = function
        return call

    def get(self, kind: str, default: Any = None) -> Any:
        """The first argument of this kind."""
        return self.values[self.kinds.index(kind)] if kind in self.kinds else default

    def having(self, **by_kind: Any) -> "Case":
        """The same case, with other values for some kinds."""
        return replace(self, values=tuple(map(by_kind.get, self.kinds, self.values)))

    def fresh(self) -> list[Any]:
        """The arguments for one call, which shares them with no other."""
        if self.scenario:
            return [Playing(self.scenario)]
        return [scratch_file(v) if isinstance(v, File) else copied(v) for v in self.values]

    @cached_property
    def size(self) -> int:
        """How much there is to read."""
        return len(repr(self.values))

    def smaller(self) -> Iterator["Case"]:
        """Cases that are like this one, with something taken out."""
        if "fixed" in self.kinds:
            return
        for kind in self.known:
            if kind.smaller and kind.name in self.kinds:
                yield from kind.smaller(self)

    def cuts(self, items: Any) -> Iterator["Cut"]:
        """Stretches to cut out of `items`, large ones first. All up to any number stays."""
        pairs = zip(self.values, self.kinds, strict=False)
        kept = max((abs(value) + 1 for value, kind in pairs if kind == "number"), default=0)
        length = len(items)
        widths = [width for width in (length // 2, length // 4, 1) if 0 < width < length]
        spans = (
            (i, min(i + width, length)) for width in widths for i in range(kept, length, width)
        )
        for start, end in dict.fromkeys(spans):
            yield Cut(start, end, items[:start] + items[end:])

    def with_fewer(self, kind: str) -> Iterator["Case"]:
        """The case with fewer items in a list or a set, or fewer lines in a text."""
        whole = self.get(kind)
        items = whole.splitlines(True) if isinstance(whole, str) else whole
        for cut in self.cuts(sorted(items, key=repr) if isinstance(whole, set) else items):
            less = "".join(cut.rest) if isinstance(whole, str) else cut.rest
            yield self.having(**{kind: type(whole)(less)})


class Cut(NamedTuple):
    """A stretch of items that is taken out, and what is left."""

    start: int
    end: int
    rest: Any


def holds_strings(value: Any) -> bool:
    return type(value) in (list, set) and all(isinstance(item, str) for item in value)


def holds_values(value: Any) -> bool:
    """Whether it is a list or a set with no rows in it, which might have to stay square."""
    return type(value) in (list, set) and not any(isinstance(item, list) for item in value)


FIXED = ArgumentKind("fixed")
GENERAL = (
    ArgumentKind("constant", lambda value: isinstance(value, str | float | bool | None)),
    ArgumentKind("number", lambda value: isinstance(value, int)),
    ArgumentKind("words", holds_strings, lambda case: case.with_fewer("words")),
    ArgumentKind("list", holds_values, lambda case: case.with_fewer("list")),
    FIXED,
)


def kind_of(value: Any, known: Sequence[ArgumentKind]) -> ArgumentKind:
    """What a value shows itself to be."""
    return next((kind for kind in known if kind.fits and kind.fits(value)), FIXED)


def with_positions_settled(cases: list[Case], said: int) -> list[Case]:
    """A number that is past the end of its list in any case is no position, so the list may shrink.

    The first `said` kinds are the exercise's own word, and stay.
    """
    loose = {
        place
        for case in cases
        if "list" in case.kinds
        for place, kind in enumerate(case.kinds[said:], said)
        if kind == "number" and abs(case.values[place]) > len(case.get("list")) > 0
    }

    def settled(case: Case) -> Case:
        kinds = enumerate(case.kinds)
        own = ("constant" if i in loose and kind == "number" else kind for i, kind in kinds)
        return replace(case, kinds=tuple(own))

    return list(map(settled, cases)) if loose else cases


def misfit(function: Function, cases: Sequence[Case]) -> Shape | None:
    """A way in which the cases call `function`, and which its parameters do not allow."""
    shapes = dict.fromkeys(case.shape for case in cases if not case.scenario)
    return next((shape for shape in shapes if not takes(function, shape)), None)


def takes(function: Function, shape: Shape) -> bool:
    """Whether `function` can be called in this way."""
    try:
        signature_of(function).bind(*range(shape.placed), **dict.fromkeys(shape.keywords))
    except TypeError:
        return False
    except ValueError:  # Some of Python's own functions do not say.
        pass
    return True
