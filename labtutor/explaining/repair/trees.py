"""Questions about a function's syntax tree."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)
NOT_RUN = ("annotation", "returns", "decorator_list")


class Slot(NamedTuple):
    """A statement or an expression, the node that holds it, and the name of its place there."""

    node: Any
    parent: Any
    place: str

    @property
    def role(self) -> str:
        """What it is for. One piece of code may stand in for another with the same role."""
        if isinstance(self.node, ast.stmt):
            return "block" if hasattr(self.node, "body") else "statement"
        if self.place in ("test", "ifs") or isinstance(self.node, ast.Compare | ast.BoolOp):
            return "test"
        if self.place == "value" and isinstance(
            self.parent, ast.Return | ast.Assign | ast.AugAssign
        ):
            return "value"
        return self.place if self.place in ("iter", "slice", "exc", "type") else "part"


def slots(tree: ast.AST) -> Iterator[Slot]:
    """Each statement and expression that runs."""
    for parent in ast.walk(tree):
        for place, held in ast.iter_fields(parent):
            for node in held if isinstance(held, list) else [held]:
                is_code = isinstance(node, ast.stmt | ast.expr) and place not in NOT_RUN
                if is_code and not is_docstring(node) and not is_docstring(parent):
                    yield Slot(node, parent, place)


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def names_under(node: ast.AST) -> list[ast.Name]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Name)]


def variables(tree: ast.AST) -> dict[str, str]:
    """A function's variables, parameters first. Each is "given", a "loop"'s, or its "own"."""
    nodes = list(ast.walk(tree))
    loops = [node for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    looped = {name.id for loop in loops for name in names_under(loop.target)}
    stored = [name for name in names_under(tree) if isinstance(name.ctx, ast.Store)]
    found = {node.arg: "given" for node in nodes if isinstance(node, ast.arg)}
    for name in sorted(stored, key=lambda name: (name.lineno, name.col_offset)):
        found.setdefault(name.id, "loop" if name.id in looped else "own")
    return found


def callees(tree: ast.AST) -> list[ast.expr]:
    """What each call calls."""
    return [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]


def reads(node: ast.AST) -> set[str]:
    return {name.id for name in names_under(node) if isinstance(name.ctx, ast.Load)}
