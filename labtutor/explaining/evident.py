"""Classic mistakes that the code itself shows, for when no repair has led to them."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..judging.mistakes import Mistake
from ..judging.trial import Trial
from ..running.bindings import names_read
from ..running.source import Definition, definition, undecorated
from .diagnosis import LOOP_VARIABLE, MADE_OUTSIDE

IDLE = "This line uses {}, and no line uses the parameter {}"
LOST = "Nothing uses the value that this line gives to {}"
DATA = (str, list, tuple, set, frozenset, dict)

Names = dict[str, Any]


@dataclass(frozen=True)
class Evident:
    """A mistake, and the line that shows it."""

    mistake: Mistake
    where: Definition
    line: int
    look: str

    def named_at(self, lit: int | None) -> Mistake | None:
        """The mistake, unless some other line is lit."""
        return self.mistake if not lit or lit == self.line else None


def evident_in(trial: Trial) -> Evident | None:
    """The first such mistake on a line that the failing call ran."""
    function = undecorated(trial.work)
    if not inspect.isfunction(function) or not (own := definition(function.__code__)):
        return None
    tree = ast.parse(own.text).body[0]
    if not isinstance(tree, ast.FunctionDef):
        return None
    code = function.__code__
    ran = {own.first + line - code.co_firstlineno for line in trial.run.called.get(code, ())}
    found = [*from_outside(own, tree, function.__globals__), *lost_items(own, tree)]
    return next((each for each in found if each.line in ran), None)


def at(own: Definition, node: ast.expr | ast.stmt, mistake: Mistake, look: str) -> Evident:
    return Evident(replace(mistake, advice=mistake.why), own, own.first + node.lineno - 1, look)


def uses_in(part: ast.AST) -> list[ast.Name]:
    names = (each for each in ast.walk(part) if isinstance(each, ast.Name))
    return [each for each in names if isinstance(each.ctx, ast.Load)]


def from_outside(own: Definition, tree: ast.FunctionDef, names: Names) -> Iterator[Evident]:
    """The notebook's data is used while a parameter is not. CAPITALS mark constants."""
    used = sorted(uses_in(tree), key=lambda each: each.lineno)
    idle = [each.arg for each in tree.args.args if each.arg not in {name.id for name in used}]
    outside = {name for name in names_read(tree) if type(names.get(name)) in DATA}
    for name in used:
        if idle and name.id in outside and not name.id.isupper():
            yield at(own, name, MADE_OUTSIDE, IDLE.format(name.id, idle[0]))


def lost_items(own: Definition, tree: ast.FunctionDef) -> Iterator[Evident]:
    """A loop's variable gets a new value, and no later line reads it."""
    for loop in (each for each in ast.walk(tree) if isinstance(each, ast.For)):
        variable = ast.unparse(loop.target)
        last_use = max((each.lineno for each in uses_in(tree) if each.id == variable), default=0)
        for statement in loop.body:
            match statement:
                case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
                    if name == variable and last_use <= (statement.end_lineno or 0):
                        yield at(own, statement, LOOP_VARIABLE, LOST.format(name))
