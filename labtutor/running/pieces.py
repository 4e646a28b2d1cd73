"""Work that is no `def`, such as a cell that is a program, made into a function like any other."""

import ast
import dis
import linecache
import re
from collections.abc import Mapping
from types import CodeType, FunctionType
from typing import Any

from .bindings import names_made
from .magics import tree_of
from .source import compiled, names_in

HEADER = re.compile(r"^#+ *Exercise: *([\w.-]+)\s*$", re.I | re.M)  # names a cell's program
IPYTHONS_OWN = {"open", "exit", "quit"}  # A script has Python's.
DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
STUB = "<no source>"


def header_of(cell: str) -> str:
    """The name of the exercise that a cell says it is, if it says so."""
    return found[1] if (found := HEADER.search(cell)) else ""


def pieces_in(cell: str) -> list[str]:
    """The program, or else the classes and the variables, that a cell makes."""
    if name := header_of(cell):
        return [name]
    own = (each for each in tree_of(cell).body if isinstance(each, ast.ClassDef | ast.Assign))
    return [name for each in own for name in sorted(names_made(each))]


def as_function(name: str, code: CodeType, names: Mapping[str, Any]) -> FunctionType:
    return FunctionType(code.replace(co_name=name, co_qualname=name), dict(names))


def as_program(name: str, source: str, place: str, variables: Mapping[str, Any]) -> FunctionType:
    """A cell's code. It may use the notebook's variables, but none that it makes itself."""
    linecache.cache[place] = (0, None, source.splitlines(True), place)
    try:
        code = compiled(source, place)
    except (SyntaxError, ValueError) as error:
        return raising(name, error)
    made = {each for statement in tree_of(source).body for each in names_set(statement)}
    used = {each: variables[each] for each in (names_in(code) - made - IPYTHONS_OWN) & {*variables}}
    return as_function(name, code, used | {"__name__": "__main__"})


def names_set(statement: ast.stmt) -> set[str]:
    """The variables that it gives a value. To change a list in place is not to do that."""
    steps = dis.get_instructions(compiled(ast.Module([statement], [])))
    return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}


def holding(name: str, value: Any, variables: Mapping[str, Any]) -> FunctionType:
    """A variable, as a function that has only to be among its fellows."""
    return as_function(name, compile("pass", STUB, "exec"), {**variables, name: value})


def raising(name: str, error: BaseException) -> FunctionType:
    """Stands for work that cannot be run."""
    return as_function(name, compile("raise error", STUB, "exec"), {"error": error})
