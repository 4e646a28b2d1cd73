"""Read puzzles and word lists that are written as JSON, or as arrays in code. Nothing is run."""

import ast
import json
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from ..grid import Puzzle
from ..letters import composed
from .fields import split
from .headings import LABEL_NAME
from .rows import grid_from, joined
from .sections import MAX_WORDS
from .text import PIECE, UNREADABLE, Numbered, Problem

NAME = r"(?:[\w :\[\]]{1,60}?=\s*(?:new \w+[][ ]+)?)?"  # as in: grid = [
OPENING = re.compile(rf"\s*{NAME}(\[(?!\s?[x ]?\] *\w)\s*([\[(\"'\]#]|$)|\{{|\(\s*([\[(\"']|$))")
NO_COMMA = re.compile(r"""\w['"]\s+['"]\w""")  # Python would join the two strings.
GRID_KEYS = ("puzzle", "grid", "board", "rows", "letters", "matrix", "")
WORD_KEYS = ("words", "word_list", "wordlist", "wordList", "word")
MAX_COMMENTS = 50  # lines above the opening bracket


def is_literal(lines: Iterator[Numbered]) -> tuple[bool, Iterator[Numbered]]:
    """Whether the text, after any comments, opens a list; and its lines."""
    passed: list[Numbered] = []
    for number, text in lines:
        if OPENING.match(text) and not LABEL_NAME.fullmatch(text.strip().strip("{ }")):
            return True, chain([(number, text)], lines)
        if passed or text.strip():
            passed.append((number, text))
        if len(passed) > MAX_COMMENTS or not re.match(r"\s*(#|// |```|$)", text):
            break
    return False, chain(passed, lines)


def source_of(lines: Iterator[Numbered]) -> str:
    """The text, with every line in its place, and with the commas that NumPy leaves out."""
    first, opening = next(lines)
    own = [opening, *("" if line.startswith("```") else line for _, line in lines)]
    text = "\n" * (first - 1) + textwrap.dedent("\n".join(own))
    return text if "," in text else re.sub(r"(?<=['\]])(\s+)(?=['\[])", r",\1", text)


def assignments(text: str) -> list[tuple[str, ast.expr]]:
    """Each value in Python or JSON with its name, which is "" for a bare one."""
    text = re.sub(r",( *\w+ *=)(?=\s*[\"'\[])", r";\1", text)  # board = [...], word = "cat"
    text = re.sub(r"(?<=\w)(\[\d*\])+(?=[\w ]*=)|(?<==) *new \w+[][ ]+", "", text)  # char[][] g =
    text = re.sub(r"^[\w ]* (?=\w+ *(:.*)?=)|(?<=\]),$(?=\s*\w+ *=)", "", text, flags=re.M)
    if ":" not in text:  # Then braces hold no keys: they are an array's, in Java or C.
        text = re.sub(r"""(?<!["'])\{|\}(?!["'])""", lambda m: "[" if m[0] == "{" else "]", text)
    found = []
    for node in ast.parse(re.sub(r"\b(null|true|false)(?=\s*[,\]}])", "None", text)).body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                found.append((name, value or ast.Constant(None)))
            case ast.Expr(ast.Tuple([first, *_] as parts)) if first.col_offset == 0:  # no brackets
                found += [("", part) for part in parts]
            case _:
                found.append(("", node.value if isinstance(node, ast.Expr) else ast.Name("")))
    return found


def values_in(text: str) -> dict[str, Any]:
    """The values in the text by name, "" being a bare list's."""
    with suppress(ValueError, RecursionError):  # json needs far less time and memory than ast.
        value = json.loads(text if '"' in text or "\\" in text else text.replace("'", '"'))
        return value if isinstance(value, dict) else {"": value}
    line = text.removesuffix(text.lstrip()).count("\n") + 1  # the first that is not blank
    pairs = evaluated(text, line)
    if len(pairs) > 1 and all(not name and is_cells(value) for name, value in pairs):
        return {"": [value for _, value in pairs]}  # printed row by row
    values: dict[str, Any] = {}
    for name, value in pairs:
        named = value if isinstance(value, dict) else {name or ("words" if values else ""): value}
        if named.keys() & values.keys():
            raise Problem(line, "the text holds a second list, where one belongs.")
        values |= named
    return values


def evaluated(text: str, line: int) -> list[tuple[str, Any]]:
    """Each plain value in code, with its name. An error with no line of its own is at `line`."""
    try:
        if gap := NO_COMMA.search(text):
            line = text.count("\n", 0, gap.start()) + 1
            raise SyntaxError("a comma is missing")
        return [(name, ast.literal_eval(node)) for name, node in assignments(text)]
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError) as error:
        why = error.msg if isinstance(error, SyntaxError) else "it holds more than plain values"
        cause = f"this starts as a JSON or Python list, but is not one: {why}."
        raise Problem(getattr(error, "lineno", None) or line, cause) from None


def is_cells(value: Any) -> bool:
    """Whether `value` is a list of single letters."""
    return isinstance(value, list) and all(len(str(cell)) < 2 for cell in value)


def line_of(text: str, rows: Any, index: int) -> int:
    """The line on which one of `rows` starts, or 0 if the text is too long to look."""
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        values = [node for _, node in assignments(text)] if len(text) < PIECE else []
        for node in (ast.List(values), *(part for value in values for part in ast.walk(value))):
            if isinstance(node, ast.List | ast.Tuple) and ast.literal_eval(node) == rows:
                return node.elts[index].lineno
    return 0


def strings_in(items: Any, line: int, what: str) -> list[str]:
    """`items`, which must be a list of strings or numbers. A null is an empty string."""
    if not isinstance(items, list | tuple) or not set(map(type, items)) <= {str, int, type(None)}:
        raise Problem(line, f"{what} must be a list of strings.")
    texts = ["" if item is None else str(item) for item in items]
    whole = "".join(texts)
    if UNREADABLE.search(whole) or len(items) > MAX_WORDS:
        raise Problem(line, f"{what} is past the limit of {MAX_WORDS:,} items, or is not text.")
    return texts if whole.isascii() and whole.isalnum() else [composed(t).strip() for t in texts]


def listed(values: dict[str, Any], keys: tuple[str, ...]) -> list[str]:
    """The words under the first of `keys` that is there."""
    words: Any = next((values[key] for key in keys if key in values), [])
    words = [words] if isinstance(words, str) else words
    return list(filter(None, strings_in(words, 0, "the word list")))


def literal_words(lines: Iterator[Numbered]) -> list[str]:
    """The words in a list, or under the key "words"."""
    values = values_in(source_of(lines))
    return listed(values, (*WORD_KEYS, *values) if len(values) == 1 else WORD_KEYS)


def literal_puzzle(lines: Iterator[Numbered]) -> Puzzle:
    """The puzzle in a list of rows, or under such keys as "grid" and "words"."""
    text = source_of(lines)
    values = values_in(text)
    key = grid_key(values)
    try:
        rows = [row_in(index, row) for index, row in enumerate(values[key])]
        grid = grid_from(range(len(rows)), rows)
    except Problem as problem:  # It names the row by its index.
        index, cause = problem.args
        raise Problem(line_of(text, values[key], index), cause) from None
    title = values.get("title")
    return Puzzle(grid, tuple(listed(values, WORD_KEYS)), title if isinstance(title, str) else "")


def grid_key(values: dict[str, Any]) -> str:
    """The name of the grid: a usual one, or else that of the only list that is not the words."""
    lists = [key for key, value in values.items() if isinstance(value, list | tuple) and value]
    usual = [key for key in GRID_KEYS if key in lists]
    others = [key for key in lists if key not in (*WORD_KEYS, "cells")]
    if not usual and len(others) != 1:
        raise Problem(1, 'the text holds no grid: it needs a list of rows, named "grid".')
    return (usual or others)[0]


def row_in(index: int, row: Any) -> str:
    """A row that is given as one string, or as a list of cells."""
    if isinstance(row, str | int):
        cells = split(*strings_in([row], index, "a row")).cells
        spaced = len(cells) > 1 and max(map(len, cells)) == 1 and "  " not in str(row)
        row = cells if spaced else list(composed(str(row)))
    return joined(index, strings_in(row, index, "a row"))
