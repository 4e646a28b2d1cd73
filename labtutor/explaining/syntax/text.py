"""Code that may not parse, as lines. Python's own tokenizer gives up on such text."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ...running.magics import as_python
from ...running.source import compiled

HIDDEN = "∎"  # stands for each character of a string
STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*
    | (?:\b[rbfuRBFU]{1,2})?
      (?: (\"\"\"|\'\'\') (?:\\.|[^\\])*? \1 | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )""",
    re.S | re.X,
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
ABOVE = 2  # lines with code, over the one that Python names


@dataclass(frozen=True)
class Line:
    """One line. Its `code` is its `text` with the strings hidden and no comment."""

    number: int
    text: str
    code: str
    inside: str  # the brackets that are open where it starts

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def spliced(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]

    def bracket_at(self, column: int) -> str:
        """The innermost bracket that is open there, if any is."""
        return still_open(self.inside + self.code[:column])[-1:]


@dataclass(frozen=True)
class Edit:
    """A change to some lines, and what it shows to be wrong with the first of them."""

    texts: Mapping[int, str]  # by line number
    says: str
    cost: float = 1  # The less likely it is, the more it costs.
    is_shown: bool = True  # Some edits only prove the cause, and are not what to write.

    @property
    def line(self) -> int:
        return next(iter(self.texts))


@dataclass(frozen=True)
class Text:
    """A cell or a file."""

    source: str

    @cached_property
    def lines(self) -> list[Line]:
        """Those that have code."""
        codes = STRING_OR_COMMENT.sub(hide, self.source).split("\n")
        found = []
        inside = ""
        for number, (text, code) in enumerate(zip(self.source.split("\n"), codes, strict=True), 1):
            if code.strip():
                found.append(Line(number, text, code.rstrip(), inside))
                inside = still_open(inside + code)
        return found

    @cached_property
    def parsed(self) -> ast.Module | SyntaxError:
        """IPython's own commands count as statements."""
        python = as_python(self.source) + "\n"
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(python, "")
                compiled(tree, flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError) as error:
            return SyntaxError(str(error))
        return tree

    @property
    def error(self) -> SyntaxError:
        assert isinstance(self.parsed, SyntaxError)
        return self.parsed

    @cached_property
    def suspects(self) -> list[Line]:
        """The lines that Python names, and then those just above them."""
        first = self.error.lineno or 1
        last = max(first, self.error.end_lineno or first)
        named = [line for line in self.lines if first <= line.number <= last]
        return named + self.above(first)[:ABOVE]

    def above(self, number: int) -> list[Line]:
        """The lines over this one, nearest first."""
        return [line for line in reversed(self.lines) if line.number < number]

    def below(self, number: int) -> list[Line]:
        return [line for line in self.lines if line.number > number]

    def line(self, number: int) -> str:
        return self.source.split("\n")[number - 1]

    def after(self, edit: Edit) -> "Text":
        lines = enumerate(self.source.split("\n"), 1)
        return Text("\n".join(edit.texts.get(number, text) for number, text in lines))


def hide(found: re.Match[str]) -> str:
    return re.sub(".", " " if found[0].startswith("#") else HIDDEN, found[0])


def still_open(code: str) -> str:
    """The brackets that this code opens and does not close."""
    opened = ""
    for bracket in re.findall(r"[][(){}]", code):
        opened = opened + bracket if bracket in CLOSERS else opened[:-1]
    return opened


def places(pattern: str, text: str) -> Iterator[int]:
    """Where each match ends."""
    return (found.end() for found in re.finditer(pattern, text))
