"""The search edits functions. So a class is cut into its methods, and a program is made one."""

import builtins
import inspect
import sys
import textwrap
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from ...judging.trial import Trial
from ...observing.scenario import code_of
from ...running.data_tables import with_tables
from ...running.source import Definition, definition, is_program, methods_of, names_in, variables_of

INDENT = "    "


@dataclass(frozen=True)
class Assembly:
    """A function, last, with its helpers and tables. `others` is all else that they use."""

    definitions: list[Definition]
    others: dict[str, Any]
    given: Collection[str]  # the lines that came with the exercise, as the definitions have them
    methods: Collection[str] = ()

    def finished(self, names: dict[str, Any], methods: dict[str, Any]) -> Any:
        """The work, from what its definitions have made."""
        return names[self.definitions[-1].name]

    def as_written(self, text: str) -> str:
        """A definition's text, edited or not, as the learner has it."""
        return text

    def shown(self, own: Definition) -> Definition:
        return own


@dataclass(frozen=True)
class OfAClass(Assembly):
    """Its copy is a subclass, in which each method is replaced."""

    made: type = field(default=object)

    def finished(self, names: dict[str, Any], methods: dict[str, Any]) -> Any:
        def parent() -> Any:
            """`super()`, for a method that was compiled outside its class."""
            caller = sys._getframe(1)
            return builtins.super(self.made, caller.f_locals[caller.f_code.co_varnames[0]])

        name = self.made.__name__
        names[name] = type(name, (self.made,), {"__module__": self.made.__module__, **methods})
        names["super"] = parent
        return names[name]


@dataclass(frozen=True)
class OfAProgram(Assembly):
    """Its one definition has a `def` line that the learner's cell lacks."""

    name: str = ""

    def as_written(self, text: str) -> str:
        return "".join(line.removeprefix(INDENT) for line in text.splitlines(True)[1:])

    def shown(self, own: Definition) -> Definition:
        return Definition(self.name, self.as_written(own.text), own.first + 1)


def assembly_of(trials: list[Trial], also: tuple[str, ...]) -> Assembly:
    """`also` names more of the learner's functions to take."""
    work = trials[0].work
    given = trials[0].exercise.given
    lines = {line for trial in trials if trial.case.scenario for line in trial.case.scenario.lines}
    also = (*also, *sorted({name for line in lines for name in names_in(code_of(line))}))
    if isinstance(work, type):
        return of_a_class(work, also, given)
    if inspect.isfunction(work) and is_program(work.__code__):
        return of_a_program(work, given)
    return Assembly(*with_tables(work, also), given)


def of_a_class(made: type, also: tuple[str, ...], given: Collection[str]) -> Assembly:
    own = [each for each in methods_of(made) if each.__qualname__.startswith(f"{made.__name__}.")]
    definitions: dict[str, Definition] = {}
    others: dict[str, Any] = {}
    for method in own:
        theirs, more = with_tables(method, also)
        definitions |= {each.text: each for each in theirs}
        others |= more
    others.pop(made.__name__, None)
    inside = {line.removeprefix(INDENT) for line in given}
    methods = [each.__name__ for each in own]
    return OfAClass(list(definitions.values()), others, inside, methods, made)


def of_a_program(work: Any, given: Collection[str]) -> Assembly:
    own = definition(work.__code__)
    if not own:
        return Assembly([], {}, given)
    text = f"def program():\n{textwrap.indent(own.text, INDENT)}"
    whole = replace(own, name="program", text=text, first=own.first - 1)
    others = {name: value for name, value in variables_of(work).items() if name[:2] != "__"}
    return OfAProgram([whole], others, {INDENT + line for line in given}, name=own.name)
