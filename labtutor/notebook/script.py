"""A learner's program as the text of one file, which needs nothing from the kit."""

import ast
import builtins
import inspect
import pprint
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..course.answers import Answer, needed
from ..course.course import Unit
from ..observing.cases import Function
from ..running.bindings import gives, making, names_read
from ..running.kit import is_in_kit
from ..running.source import Definition, compiled, gathered, names_in, undecorated, variables_of

IPYTHON_NAMES = ("open", "exit", "quit", "__name__")  # A script has its own.
LAZY = "from __future__ import annotations"
MARKS = re.compile(r"(?m)^ *# (BEGIN SOLUTION|END SOLUTION|Write your code here, .*)\n")


@dataclass(frozen=True)
class Obstacle:
    """A name that a script cannot have."""

    name: str
    is_from_kit: bool
    user: Definition  # the function or statement that uses it

    @property
    def line(self) -> int:
        nodes = ast.walk(ast.parse(self.user.text))
        uses = (n.lineno for n in nodes if isinstance(n, ast.Name) and n.id == self.name)
        return self.user.first + min(uses, default=1) - 1


class Script:
    """`main` and all that it uses, in the order of a file."""

    def __init__(self, unit: Unit, main: Function) -> None:
        self.earlier = [each for each in unit.answers if each.notebook != unit.notebook.stem]
        self.names = variables_of(undecorated(main))
        self.seen: set[str] = set()
        self.imports = {"import sys"}
        self.constants: list[str] = []
        self.copied: set[Answer] = set()  # from earlier lessons
        self.own: list[Definition] = []  # each after those that it needs
        self.aliases: list[str] = []  # other names for functions
        self.obstacles: list[Obstacle] = []
        self.main = self.add_function(main)

    def parts(self) -> list[str]:
        """All but its ending."""
        written = {each.name for each in self.own}
        copied = [each for each in self.earlier if each in self.copied and each.name not in written]
        return [
            "\n".join([*sorted(self.imports), "", *self.constants]),
            *map(marked, copied),
            *dict.fromkeys(each.text for each in self.own),
            "\n".join(self.aliases),
        ]

    def text(self, ending: str) -> str:
        parts = [*self.parts(), ending.replace("main(", f"{self.main}(")]
        text = MARKS.sub("", "\n\n\n".join(part.strip() for part in parts if part) + "\n")
        return f"{LAZY}\n\n{text}" if any(map(has_own_annotations, self.own)) else text

    def add_function(self, function: Function) -> str:
        """Add one of the learner's functions, and give its name, or "" if it is not theirs."""
        definitions, others = gathered(function)
        for name, value in others.items():
            users = (each for each in definitions if name in names_used(each))
            self.add_value(name, value, next(users, definitions[-1]))
        self.own += [each for each in definitions if each not in self.own]
        return definitions[-1].name if definitions else ""

    def add_value(self, name: str, value: Any, user: Definition) -> None:
        if name in self.seen:
            return
        self.seen.add(name)
        own = own_name(value)
        if function := self.function_for(value):
            self.aliases += [f"{name} = {function}"] if name != function else []
        elif is_from_kit(value):
            self.obstacles.append(Obstacle(name, True, user))
        elif inspect.ismodule(value) and not making(name):
            self.imports.add(f"import {own}" + (f" as {name}" if own != name else ""))
        elif constant := constant_for(name, value):
            self.constants.append(constant)
        elif statements := making(name):
            self.add_statements(statements)
        elif line := import_of(name, value):
            self.imports.add(line)
        else:
            self.obstacles.append(Obstacle(name, False, user))

    def function_for(self, value: Any) -> str:
        """Add the learner's function or the earlier answer that `value` is, and give its name."""
        own = own_name(value)
        if isinstance(value, Definition):  # It has been added with the function that uses it.
            return own
        if not is_from_kit(value):
            return self.add_function(value) if inspect.isfunction(inspect.unwrap(value)) else ""
        if any(each.name == own for each in self.earlier):
            self.copied.update(needed(self.earlier, own))
            return own
        return ""

    def add_statements(self, statements: list[Definition]) -> None:
        """Add the learner's own statements, after whatever they use."""
        for statement in statements:
            tree = ast.parse(statement.text).body[0]
            if isinstance(tree, ast.Import | ast.ImportFrom):
                tree.names = [each for each in tree.names if gives(each) == statement.name]
                self.imports.add(ast.unparse(tree))
                continue
            for name in sorted(names_used(statement) & self.names.keys() - {*IPYTHON_NAMES}):
                self.add_value(name, self.names[name], statement)
            self.own.append(statement)


def names_used(statement: Definition) -> frozenset[str]:
    return names_in(compiled(statement.text))


def has_own_annotations(statement: Definition) -> bool:
    """Whether an annotation names something that a script may lack, or may not have made yet."""
    nodes = ast.walk(ast.parse(statement.text))
    annotations = (
        getattr(node, field, None) for node in nodes for field in ("annotation", "returns")
    )
    return any(names_read(each) - vars(builtins).keys() for each in annotations if each)


def is_from_kit(value: Any) -> bool:
    """Whether a module, function or class is from the kit."""
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
    return is_in_kit(str(getattr(sys.modules.get(home), "__file__", "")))


def marked(answer: Answer) -> str:
    return f"# Copied from the kit's answers to {answer.notebook}.\n{answer.source}"


def own_name(value: Any) -> str:
    """The name that a function, class or module was made with."""
    return value.name if isinstance(value, Definition) else getattr(value, "__name__", "")


def import_of(name: str, value: Any) -> str:
    """An import that gives `name` its value, as `from module import *` did, if there is one."""
    own = own_name(value)
    module = sys.modules.get(getattr(value, "__module__", None) or "")
    if not own or not module or module.__name__ == "__main__" or vars(module).get(own) is not value:
        return ""
    return f"from {module.__name__} import {own}" + (f" as {name}" if own != name else "")


def constant_for(name: str, value: Any) -> str:
    """An assignment of plain data: the learner's own if it still holds, and else a new one."""
    text = pprint.pformat(value, compact=True, sort_dicts=False)
    try:
        if type(ast.literal_eval(text)) is not type(value):
            return ""
    except (ValueError, SyntaxError, TypeError):
        return ""
    with suppress(ValueError, AttributeError, TypeError):
        (statement,) = making(name)
        tree: Any = ast.parse(statement.text).body[0]
        if ast.unparse(tree) == f"{name} = {value!r}":
            return statement.text.rstrip()
    return f"{name} = {text}"
