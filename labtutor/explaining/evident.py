"""Classic mistakes that the code itself shows, for when no repair has led to them."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..judging.mistakes import Mistake
from ..judging.trial import Trial
from ..running.bindings import names_read
from ..running.source import Definition, definition, undecorated
from .diagnosis import LOOP_VARIABLE, MADE_OUTSIDE
from .repair.trees import names_under

IDLE = "This line uses {}, and no line uses the parameter {}"
LOST = "Nothing uses the value that this line gives to {}"
ALIKE = (list | set | frozenset, dict)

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
    outside = from_outside(own, tree, function.__globals__, trial.case.values)
    found = [*outside, *lost_items(own, tree)]
    return next((each for each in found if each.line in ran), None)


def at(own: Definition, node: ast.expr | ast.stmt, mistake: Mistake, look: str) -> Evident:
    return Evident(replace(mistake, advice=mistake.why), own, own.first + node.lineno - 1, look)


def uses_in(part: ast.AST) -> list[ast.Name]:
    """The names that it reads, from the top."""
    loads = (each for each in names_under(part) if isinstance(each.ctx, ast.Load))
    return sorted(loads, key=lambda each: each.lineno)


def from_outside(
    own: Definition, tree: ast.FunctionDef, names: Names, given: Sequence[Any]
) -> Iterator[Evident]:
    """A collection of the notebook's is used, in place of a parameter that holds one like it."""
    used = uses_in(tree)
    read = {each.id for each in used}
    outside = names_read(tree)
    values = zip((each.arg for each in tree.args.args), given, strict=False)
    idle = {name: value for name, value in values if name not in read}
    for name in (each for each in used if each.id in outside and not each.id.isupper()):
        for parameter, value in idle.items():
            pair = names.get(name.id), value
            if any(all(isinstance(each, kind) for each in pair) for kind in ALIKE):
                yield at(own, name, MADE_OUTSIDE, IDLE.format(name.id, parameter))


def lost_items(own: Definition, tree: ast.FunctionDef) -> Iterator[Evident]:
    """A loop's variable gets a value that no line reads, and what it went through is used after."""
    last_uses = {each.id: each.lineno for each in uses_in(tree)}
    for loop in (each for each in ast.walk(tree) if isinstance(each, ast.For)):
        variable = ast.unparse(loop.target)
        last_use = last_uses.get(variable, 0)
        is_used_after = last_uses.get(ast.unparse(loop.iter), 0) > (loop.end_lineno or 0)
        for statement in loop.body if is_used_after else ():
            match statement:
                case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
                    if name == variable and last_use <= (statement.end_lineno or 0):
                        yield at(own, statement, LOOP_VARIABLE, LOST.format(name))
