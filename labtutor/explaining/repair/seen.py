"""The types that each expression in a function had when it ran. Edits are chosen to suit them."""

import ast
from collections import defaultdict
from types import CodeType
from typing import Any

from ...running.source import compiled

NOTE = "_note_the_type"  # the name by which watched code calls us

Place = tuple[int, int, int | None, int | None]
Types = dict[Place, set[type]]


def place(node: ast.expr) -> Place:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


class Watcher(ast.NodeTransformer):
    """Compiles texts so that they report their values' types as they run."""

    def __init__(self) -> None:
        self.types: dict[str, Types] = defaultdict(lambda: defaultdict(set))  # for each text
        self.sets: list[set[type]] = []
        self.text = ""

    def compiled(self, text: str) -> CodeType:
        self.text = text
        return compiled(ast.fix_missing_locations(self.visit(ast.parse(text))), "<watched>")

    def note(self, index: int, value: Any) -> Any:
        self.sets[index].add(type(value))
        return value

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        self.generic_visit(node)
        is_part = isinstance(node, ast.Constant | ast.Slice | ast.Starred | ast.FormattedValue)
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if not isinstance(node, ast.expr) or is_part or not is_read:
            return node
        self.sets.append(self.types[self.text][place(node)])
        index = ast.Constant(len(self.sets) - 1)
        return ast.copy_location(ast.Call(ast.Name(NOTE, ast.Load()), [index, node], []), node)


def types_of(node: ast.AST, types: Types) -> set[type]:
    """The types of an expression. It is empty if the expression never gave a value."""
    if isinstance(node, ast.Constant):
        return {type(node.value)}
    return types.get(place(node), set()) if isinstance(node, ast.expr) else set()


def variable_types(tree: ast.AST, types: Types) -> dict[str, set[type]]:
    """The types that each variable was read with, or given."""
    found: dict[str, set[type]] = defaultdict(set)
    for node in ast.walk(tree):
        match node:
            case ast.Name(name):
                found[name] |= types_of(node, types)
            case ast.Assign([ast.Name(name)], value):
                found[name] |= types_of(value, types)
    return found


def could_be(one: set[type], other: set[type]) -> bool:
    """Whether two things may have one type. Of what never ran, nothing is known."""
    return not one or not other or bool(one & other)
