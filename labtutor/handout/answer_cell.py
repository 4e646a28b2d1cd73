"""An answer in an instructor's module, as a cell that runs without the module."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Collection, Iterable

from ..course.modules import imported_names
from ..observing.cases import Function
from ..running.bindings import names_made, names_read

INDENT = "    "


def description(answer: Function) -> str:
    return inspect.getdoc(answer) or ""


def answer_cell(answer: Function, in_other_cells: Collection[str], private: set[str]) -> str:
    """Its imports and first line for all to see, and the rest between the marks of a solution.

    Students will not have the `private` modules, so those are not imported for them.
    """
    function = ast.parse(textwrap.dedent(inspect.getsource(answer))).body[0]
    assert isinstance(function, ast.FunctionDef)
    module = ast.parse("".join(linecache.getlines(inspect.unwrap(answer).__code__.co_filename)))
    given = {*in_other_cells, function.name}
    used = statements_for([function], module, given)
    first_line = [function.args, *function.decorator_list, *filter(None, [function.returns])]
    in_sight = statements_for(first_line, module, given)
    imports = [each for each in used if is_import(each)]
    public = [each for each in imports if private.isdisjoint(imported_names(ast.unparse(each)))]
    above = [each for each in used if each in public or each in in_sight]
    hidden = [each for each in used if each not in above and each not in imports]
    docstring = function.body[: ast.get_docstring(function) is not None]
    solution = source_of([*hidden, *function.body[len(docstring) :]])
    function.body = [*docstring, ast.Pass()]
    head = ast.unparse(function).removesuffix(f"{INDENT}pass")
    marked = textwrap.indent(f"# BEGIN SOLUTION\n{solution}\n# END SOLUTION", INDENT)
    return "\n\n\n".join(filter(None, [source_of(above), head + marked]))


def source_of(statements: Iterable[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, statements))


def is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def statements_for(parts: list[ast.AST], module: ast.Module, given: set[str]) -> list[ast.stmt]:
    """The module's statements that make what these parts use, in the module's order."""
    found: list[ast.stmt] = []
    waiting = list(parts)
    for part in waiting:  # It grows as it is read.
        wanted = names_read(part) - given | {"*"}
        new = [each for each in module.body if each not in found and names_made(each) & wanted]
        found += new
        waiting += new
    return [each for each in module.body if each in found]
