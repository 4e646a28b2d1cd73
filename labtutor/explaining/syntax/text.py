"""Code that may not parse, as lines. Python's own tokenizer gives up on such text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

HIDDEN = "∎"  # stands for each character of a string
STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*
    | (?:\b[rbfuRBFU]{1,2})?
      (?: (\"\"\"|\'\'\') (?:\\.|[^\\])*? \1 | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )""",
    re.S | re.X,
)
BREAK_IN_STRING = "\v"  # is put after each line end in a string, for a moment
STAND_IN = "_"  # a name that we put in, to prove that one is missing
CLOSERS = {"(": ")", "[": "]", "{": "}"}
OPENERS = {closer: opener for opener, closer in CLOSERS.items()}


@dataclass(frozen=True)
class Line:
    """One line. Its `code` is its `text` with the strings hidden and no comment."""

    number: int
    text: str
    code: str
    inside: str  # the brackets that are open where it starts
    is_joined: bool  # to the line above, by a string or a backslash

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def margin(self) -> str:
        return self.text[: self.indent]

    @property
    def width(self) -> int:
        """Of its margin, as Python counts it."""
        return len(self.margin.expandtabs())

    @property
    def word(self) -> str:
        """The name or the keyword that it starts with, if any."""
        return re.split(r"\W", self.code.strip().removeprefix("async "), maxsplit=1)[0]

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
    is_doubtful: bool = False  # Another is nearly as likely.
    column: int = 0  # where the fault starts
    elsewhere: Callable[[Line], str] | None = None  # what becomes of each other line

    @property
    def line(self) -> int:
        return next(iter(self.texts))

    def spread_over(self, lines: Iterable[Line]) -> "Edit":
        """The edit with what it does to these lines, and to no others."""
        if not self.elsewhere:
            return self
        others = {e.number: self.elsewhere(e) for e in lines if e.number not in self.texts}
        return replace(self, texts={**self.texts, **others}, elsewhere=None)


def remark(line: Line, says: str) -> Edit:
    """What is wrong with a line for which no change is known."""
    return Edit({line.number: line.text}, says, is_shown=False)


@dataclass(frozen=True)
class Text:
    """A cell or a file, or some lines of one."""

    source: str
    first: int = 1  # the number of its first line

    @cached_property
    def texts(self) -> list[str]:
        """Every line, as it was typed."""
        return self.source.split("\n")

    @cached_property
    def codes(self) -> list[str]:
        """Every line, with its strings and its comment hidden."""
        return STRING_OR_COMMENT.sub(hide, self.source).split("\n")

    @cached_property
    def lines(self) -> list[Line]:
        """Those that have code."""
        pairs = zip(self.texts, self.codes, strict=True)
        found: list[Line] = []
        inside = ""
        for number, (text, marked) in enumerate(pairs, self.first):
            code = marked.removeprefix(BREAK_IN_STRING).rstrip().replace("\t", " ")
            if code:
                is_escaped = any(line.code.endswith("\\") for line in found[-1:])
                is_joined = is_escaped or marked.startswith(BREAK_IN_STRING)
                found.append(Line(number, text, code, inside, is_joined))
                inside = still_open(inside + code)
        return found

    def above(self, number: int) -> list[Line]:
        """The lines over this one, nearest first."""
        return [line for line in reversed(self.lines) if line.number < number]

    def below(self, number: int) -> list[Line]:
        return [line for line in self.lines if line.number > number]

    def line(self, number: int) -> str:
        return self.part(number, number)

    def part(self, first: int, last: int) -> str:
        return "\n".join(self.texts[first - self.first : last - self.first + 1])

    def after(self, edit: Edit) -> Self:
        changed = edit.spread_over(self.lines).texts
        lines = enumerate(self.texts, self.first)
        return replace(self, source="\n".join(changed.get(number, text) for number, text in lines))


def hide(found: re.Match[str]) -> str:
    hidden = re.sub(".", " " if found[0].startswith("#") else HIDDEN, found[0])
    return hidden.replace("\n", f"\n{BREAK_IN_STRING}")


def still_open(code: str) -> str:
    """The brackets that this code opens and does not close. A stray closer closes none."""
    opened = ""
    for bracket in re.findall(r"[][(){}]", code):
        if bracket in CLOSERS:
            opened += bracket
        elif OPENERS[bracket] in opened:
            opened = opened[:-1]
    return opened


def places(pattern: str, text: str) -> Iterator[int]:
    """Where each match ends."""
    return (found.end() for found in re.finditer(pattern, text))
