"""Read puzzles and word lists that are written as JSON or as Python lists. Nothing is run."""

import ast
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..grid import Puzzle
from ..letters import composed
from .lines import MAX_WORDS, split
from .rows import grid_from, joined
from .text import UNREADABLE, Numbered, Problem

NAME = r"(?:[\w :\[\]]{1,60}?=\s*)?"  # as in: grid = [
OPENING = re.compile(rf"\s*{NAME}(\[(?!\s?[x ]?\] *\w)\s*([\[(\"'\]#]|$)|\{{|\(\s*([\[(\"']|$))")
PYTHON = re.compile(r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|,(?=\s*[\])}])|[()]|#.*|None""")
PRINTED_ROW = re.compile(r"\[(\W.?\W, ?)*\W.?\W\]")
BETWEEN = re.compile(rf"[\s;,]*({NAME})")
GRID_KEYS = ("puzzle", "grid", "board", "rows", "letters", "matrix", "")
WORD_KEYS = ("words", "word_list", "wordlist", "wordList", "word")
DECODER = json.JSONDecoder(parse_int=str)


def is_literal(lines: Iterator[Numbered]) -> tuple[bool, Iterator[Numbered]]:
    """Whether the text, after any comments, opens a list; and its lines."""
    passed: list[Numbered] = []
    for number, text in lines:
        if OPENING.match(text):
            return True, chain([(number, text)], lines)
        if passed or text.strip():
            passed.append((number, text))
        if len(passed) > 50 or not re.match(r"\s*(#|// |```|$)", text):
            break
    return False, chain(passed, lines)


def as_json(token: re.Match[str]) -> str:
    """One piece of Python as JSON."""
    text = token[0]
    if text[0] != "'":
        return text if text[0] == '"' else {"(": "[", ")": "]", "None": "null"}.get(text, "")
    return json.dumps(ast.literal_eval(text) if "\\" in text else text[1:-1])


def values_in(lines: Iterator[Numbered]) -> tuple[dict[str, Any], str]:
    """The values in the text by name, "" being a bare list's; and the text as JSON."""
    first, opening = next(lines)
    own = [opening, *("" if line.startswith("```") else line for _, line in lines)]
    text = "\n" * (first - 1) + "\n".join(own)
    if "," not in text:  # as NumPy prints an array
        text = re.sub(r"(?<=['\]])(\s+)(?=['\[])", r",\1", text)
    elif sum(map(bool, own)) > 1 and all(map(PRINTED_ROW.fullmatch, filter(None, own))):
        text = "[" + text.replace("]", "],") + "]"
    if '"' not in text and "\\" not in text and "#" not in text:
        text = text.replace("'", '"')  # the quick way
    values: dict[str, Any] = {}
    try:
        if "'" in text or re.search(r"[(#]|None|,\s*[\]}]", text):
            text = PYTHON.sub(as_json, text)
            text = PYTHON.sub(as_json, text) if re.search(r",\s*[\]}]", text) else text
        at = 0
        while (gap := BETWEEN.match(text, at)) and gap.end() < len(text):
            value, at = DECODER.raw_decode(text, gap.end())
            name = "".join(re.findall(r"(\w+)\s*(?::.*)?=", gap[1]))
            if not name and "" in values:
                name = "words"  # a second bare list
            named = value if isinstance(value, dict) else {name: value}
            if named.keys() & values.keys():
                raise json.JSONDecodeError("a second list, where one belongs", text, gap.end())
            values |= named
    except (ValueError, SyntaxError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "it cannot be read"
        line = error.lineno if isinstance(error, json.JSONDecodeError) else first
        raise Problem(
            line, f"this starts as a JSON or Python list, but is not one: {cause}."
        ) from None
    return values, text


def item_lines(text: str, key: str, length: int) -> list[int]:
    """The line on which each item of the list named `key` starts."""
    found = re.search(rf"\b{re.escape(key)}\b[^=\n\[]*?(:|(:.*?)?=)\s*\[" if key else r"\[", text)
    at, line, lines = found.end() if found else 0, 1, []
    counted = 0
    for _ in range(length):
        gap = re.compile(r"[\s,]*").match(text, at)
        at = gap.end() if gap else at
        line, counted = line + text.count("\n", counted, at), at
        lines.append(line)
        try:
            at = DECODER.raw_decode(text, at)[1]
        except ValueError:  # The key was also found somewhere else; this line is near enough.
            continue
    return lines


def strings_in(items: Any, line: int, what: str) -> list[str]:
    """`items`, which must be a list of strings. A null is an empty one."""
    if not isinstance(items, list) or not set(map(type, items)) <= {str, type(None)}:
        raise Problem(line, f"{what} must be a list of strings.")
    whole = "".join(filter(None, items))
    if UNREADABLE.search(whole) or len(items) > MAX_WORDS:
        raise Problem(line, f"{what} is past the limit of {MAX_WORDS:,} items, or is not text.")
    if whole.isascii() and whole.isalnum() and None not in items:
        return items
    return [composed(item or "").strip() for item in items]


def listed(values: dict[str, Any], text: str, keys: tuple[str, ...]) -> list[str]:
    """The words under the first of `keys` that is there."""
    key = next((key for key in keys if key in values), None)
    if key is None:
        return []
    words = [values[key]] if isinstance(values[key], str) else values[key]
    return list(filter(None, strings_in(words, item_lines(text, key, 1)[0], "the word list")))


def literal_words(lines: Iterator[Numbered]) -> list[str]:
    """The words in a list, or under the key "words"."""
    values, text = values_in(lines)
    return listed(values, text, (*WORD_KEYS, *list(values)[: len(values) == 1]))


def literal_puzzle(lines: Iterator[Numbered]) -> Puzzle:
    """The puzzle in a list of rows, or under such keys as "grid" and "words"."""
    values, text = values_in(lines)
    lists = [key for key, value in values.items() if isinstance(value, list) and value]
    others = [key for key in lists if key not in (*WORD_KEYS, "cells")]
    key = next((key for key in GRID_KEYS if key in lists), others[0] if len(others) == 1 else None)
    if key is None:
        raise Problem(1, 'the file holds no grid: it needs a list of rows, named "grid".')
    numbers, rows = item_lines(text, key, len(values[key])), []
    for number, row in zip(numbers, values[key], strict=True):
        if isinstance(row, str):
            cells = split(*strings_in([row], number, "a row"))[1]
            spaced = len(cells) > 1 and max(map(len, cells)) == 1 and "  " not in row
            row = cells if spaced else list(composed(row))
        rows.append(joined(number, strings_in(row, number, "a row")))
    title = values.get("title")
    words = tuple(listed(values, text, WORD_KEYS))
    return Puzzle(grid_from(numbers, rows), words, title if isinstance(title, str) else "")
