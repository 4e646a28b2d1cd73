"""The tables and constants that a learner makes in the same cell as the function that uses them."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .source import Definition, cell_of, compiled, gathered, names_in, undecorated, variables_of

FILLING = ("append", "extend", "add", "update", "insert", "sort", "reverse", "remove")


def names_set_by(statement: ast.stmt) -> set[str]:
    """The variables that a statement at the top of a cell makes, or fills."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    found = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.Subscript(ast.Name(name), _, ast.Store()):
                found.add(name)
            case ast.Attribute(ast.Name(name), method) if method in FILLING:
                found.add(name)
    return found


def table_above(user: Definition, name: str) -> Definition | None:
    """The neighbouring statements in a function's cell that make `name`, if there are such."""
    lines, shift = cell_of(user.code) if user.code else ([], 0)
    with suppress(SyntaxError, ValueError):
        body = ast.parse("".join(lines)).body
        places = [i for i, statement in enumerate(body) if name in names_set_by(statement)]
        if places and places[-1] - places[0] < len(places):
            first = body[places[0]].lineno
            text = "".join(lines[first - 1 : body[places[-1]].end_lineno])
            return Definition(name, text.rstrip() + "\n", first + shift)
    return None


def literals_beside(function: Any) -> Iterator[str]:
    """The names of the tables that are written out in a function's cell. It may have missed one."""
    code = getattr(undecorated(function), "__code__", None)
    with suppress(SyntaxError, ValueError):
        for statement in ast.parse("".join(cell_of(code)[0] if code else [])).body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.List() | ast.Tuple() | ast.Dict() as table):
                    if not any(isinstance(node, ast.Name) for node in ast.walk(table)):
                        yield name


def with_tables(
    function: Any, also: tuple[str, ...] = ()
) -> tuple[list[Definition], dict[str, Any]]:
    """As `gathered`, but a value that is made in a function's own cell is given as its source."""
    functions, others = gathered(function, (*also, *literals_beside(function)))
    around = variables_of(undecorated(function))
    tables: dict[str, Definition] = {}  # by text, each after those that it uses

    def visit(name: str, user: Definition, seen: frozenset[str]) -> None:
        is_data = not callable(others[name]) and not inspect.ismodule(others[name])
        table = table_above(user, name) if is_data else None
        if not table or isinstance(others[name], Definition):
            return
        for used in sorted(names_of(table) & {*around} - seen):
            theirs, more = gathered(around[used]) if callable(around[used]) else ([], {})
            functions[:0] = [each for each in theirs if each not in functions]
            others.update(more if theirs else {used: around[used]})
            if not theirs:
                visit(used, user, seen | {used})
        tables.setdefault(table.text, table)

    for user, name in list(uses(functions, others)):
        visit(name, user, frozenset([name]))
    # A loop that fills a table also makes its own variable, and is no second table for that.
    whole = [own for text, own in tables.items() if not any(is_part(text, each) for each in tables)]
    return in_order([*whole, *functions], functions[-1:]), others


def is_part(lines: str, whole: str) -> bool:
    return lines != whole and f"\n{lines}" in f"\n{whole}"


def names_of(definition: Definition) -> frozenset[str]:
    """The outside names that it reads."""
    return names_in(compiled(definition.text))


def uses(functions: list[Definition], others: dict[str, Any]) -> Iterator[tuple[Definition, str]]:
    for function in functions:
        for name in sorted(names_of(function) & {*others}):
            yield function, name


def in_order(definitions: list[Definition], last: list[Definition]) -> list[Definition]:
    """Helpers, then the tables that may hold them, and then the function itself."""
    rest = [each for each in definitions if each not in last]
    return [*sorted(rest, key=lambda each: each.code is None), *last]
