"""Cut a cell into statements, so that text that is not Python costs only its own statement.

Python and IPython refuse odd text with many kinds of error, so any `Exception` here is the text's.
"""

import ast
import dis
import io
import linecache
import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from itertools import chain, dropwhile, pairwise, takewhile
from types import CodeType
from typing import Any

from ..running.pieces import DEFINITIONS
from ..running.source import compiled, names_in

PLAIN_MAGIC = re.compile(r"\A(\s*)%%(time|timeit|capture|prun)\b.*")  # Its cell is just Python.
ANY_NAME = "*"  # is made by `from module import *`
MAX_MESSAGE = 80  # characters
AT_THE_MARGIN = re.compile(r"[^\s#)\]}]")


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement at the top level of a cell."""

    code: CodeType
    reads: frozenset[str]
    makes: frozenset[str]
    defines: bool  # It only makes a function or a class, or imports.


@dataclass(frozen=True)
class CellError:
    """An error in a cell."""

    kind: str
    line: int | None = None
    message: str = ""
    text: str = ""  # of the statement that it spoils, if it is in how that is written

    def __str__(self) -> str:
        line = f" on line {self.line}" if self.line else ""
        return self.kind + line + (f" ({self.message})" if self.message else "")


@dataclass(frozen=True)
class Cut:
    """The statements of a cell that compile, and the errors in the rest."""

    statements: list[Statement]
    errors: list[CellError]


def cut(cell: str, place: str, ipython: Callable[[], Any]) -> Cut:
    """Blank out one bad block after another, until what is left of a cell compiles."""
    lines = python_lines(cell, ipython)
    linecache.cache[place] = (0, None, lines, place)
    errors: list[CellError] = []
    while True:
        try:
            return Cut(statements_in(lines, place), errors)
        except Exception as error:
            block = block_to_blame(lines, line_of(error))
            message = str(getattr(error, "msg", ""))[:MAX_MESSAGE]
            spoilt = "".join(lines[block] if block else lines)
            errors.append(CellError(type(error).__name__, line_of(error), message, spoilt))
            if block is None:
                return Cut([], errors)
            lines[block] = ["\n"] * len(lines[block])


def python_lines(cell: str, ipython: Callable[[], Any]) -> list[str]:
    """A cell as lines of Python, with the editor's line numbers."""
    plain = PLAIN_MAGIC.sub(r"\1", cell)
    source = without_magics(plain, ipython).rstrip()
    # `splitlines` would also split at a form feed, where Python counts no new line.
    lines = io.StringIO(source, newline="").readlines()
    blank = "".join(takewhile(str.isspace, plain)).count("\n")  # IPython drops these.
    return ["\n"] * blank + list(dropwhile(str.isspace, lines))


def without_magics(cell: str, ipython: Callable[[], Any]) -> str:
    """A cell as IPython translates it, if it needs that and IPython can."""
    with suppress(Exception):
        ast.parse(cell)
        return cell
    shell = ipython()  # If it will not load, that is no fault of the text's.
    with suppress(Exception):
        return str(shell.transform_cell(cell))
    return cell


def unquoted(tree: ast.Module) -> ast.Module:
    """Annotations are compiled as text, and a dataclass cannot read one that is quoted twice."""
    for node in ast.walk(tree):
        match node:
            case ast.AnnAssign(annotation=ast.Constant(str(text))):
                with suppress(SyntaxError):
                    node.annotation = ast.parse(text, mode="eval").body
    return tree


def statements_in(lines: list[str], place: str) -> list[Statement]:
    """Each statement in these lines. An import of several things is one statement for each."""
    statements = []
    for node in chain(*map(one_by_one, unquoted(ast.parse("".join(lines))).body)):
        code = compiled(ast.Module([node], []), place, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        stores = [step for step in dis.get_instructions(code) if step.opname == "STORE_NAME"]
        is_starred = isinstance(node, ast.ImportFrom) and node.names[0].name == ANY_NAME
        makes = frozenset([ANY_NAME] if is_starred else (step.argval for step in stores))
        statements.append(Statement(code, names_in(code), makes, isinstance(node, DEFINITIONS)))
    return statements


def one_by_one(node: ast.stmt) -> list[ast.stmt]:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return [node]
    parts = [copy(node) for _ in node.names]
    for part, name in zip(parts, node.names, strict=True):
        part.names = [name]
    return list(parts)


def line_of(error: Exception) -> int | None:
    """The line that an error names. One for a NUL, or for deep nesting, names none."""
    return getattr(error, "lineno", None) or None


def blocks_in(lines: list[str]) -> list[slice]:
    """The blocks that are not blank. A block is a line at the margin, with its body."""
    starts = [i for i, line in enumerate(lines) if i == 0 or AT_THE_MARGIN.match(line)]
    blocks = [slice(start, end) for start, end in pairwise([*starts, len(lines)])]
    return [block for block in blocks if "".join(lines[block]).strip()]


def error_in(lines: list[str]) -> Exception | None:
    """Why these lines do not compile by themselves, if they do not."""
    try:
        statements_in(lines, "")
    except Exception as error:
        return error
    return None


def block_to_blame(lines: list[str], line: int | None) -> slice | None:
    """The block that holds an error which names this line, or which names none."""
    blocks = blocks_in(lines)
    if line is None:
        for block in blocks:
            error = error_in(lines[block])
            if error and line_of(error) is None:
                return block
        return None
    begun = [block for block in blocks if block.start < line]
    if not begun:
        return None
    named = begun[-1]
    # Python may not notice an unfinished statement until the start of the next, which is sound.
    if len(begun) > 1 and not error_in(lines[named]) and error_in(lines[begun[-2]]):
        return begun[-2]
    return named
