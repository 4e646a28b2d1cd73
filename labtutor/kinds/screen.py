"""What a program shows, or writes in a file. It reads as a terminal would have it."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from os.path import commonprefix

from ..observing.plain import EXACT, Tolerance, prints_alike, without_addresses
from ..observing.scenario import Question

TOKEN = re.compile(r"\d+(?:\.\d+)?(?:e[-+]\d+)?|[^\W\d]+|\S")
NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e[-+]\d+)?")
BRACES = re.compile(r"\{.*\}")
ASKING = (":", "?", ">")
MAX_QUOTED = 80  # characters
ROUNDING = 1e-9  # the share by which a float may always be out


@dataclass(frozen=True)
class Line:
    """A line of output that is not blank."""

    text: str
    may_be_prompt: bool = False  # It was printed just before an `input()` that has none.

    def says_the_same(self, other: "Line", tolerance: Tolerance) -> bool:
        pairs = zip_longest(TOKEN.findall(self.text), TOKEN.findall(other.text), fillvalue="")
        return all(is_alike(ours, theirs, tolerance) for ours, theirs in pairs)


@dataclass(frozen=True)
class Unordered:
    """A line, in which the items of a printed dict or set may come in any order."""

    tokens: list[str]
    text: str = field(compare=False)

    @classmethod
    def of(cls, line: Line) -> "Unordered":
        return cls(TOKEN.findall(BRACES.sub(with_sorted_items, line.text)), line.text)

    def __repr__(self) -> str:
        return repr(self.text)


def with_sorted_items(braces: re.Match[str]) -> str:
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        value = ast.literal_eval(braces[0])
        return f"{{{sorted(map(repr, value.items() if isinstance(value, dict) else value))}}}"
    return braces[0]


def is_alike(ours: str, theirs: str, tolerance: Tolerance) -> bool:
    if tolerance.amount > ROUNDING and NUMBER.fullmatch(ours) and NUMBER.fullmatch(theirs):
        return tolerance.allows(float(ours), float(theirs))
    return ours == theirs or prints_alike(ours, theirs, tolerance)


class Screen(str):
    """Unless it is `exact`, prompts, what was typed, blank lines and spacing do not count."""

    lines: list[Line]
    exact = False
    tolerance = EXACT

    @classmethod
    def of(cls, text: str, asked: Sequence[Question], exact: bool, within: Tolerance) -> "Screen":
        made = cls(without_addresses(text))
        made.lines = list(lines_in(text, asked))
        made.exact = exact
        made.tolerance = within
        return made

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Screen) and not self.exact:
            return [*map(tokens_of, self.results)] == [*map(tokens_of, other.results)]
        return str.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return 0

    @property
    def results(self) -> list[Line]:
        """Its lines, but for those that are plainly prompts."""
        return [e for e in self.lines if not (e.may_be_prompt and e.text.endswith(ASKING))]

    def is_matched_by(self, got: "Screen") -> bool:
        if self.exact:
            return prints_alike(str(self), str(got), self.tolerance)
        return not self.first_unlike(got)

    def first_unlike(self, got: "Screen") -> list[str]:
        """Our first line that `got` lacks, and what it has there. Either may be ""."""
        wanted = self.results
        reached = {0}  # how many of ours its lines may have matched so far
        for line in got.lines:
            ahead = (at for at in reached if at < len(wanted))
            matched = {at + 1 for at in ahead if wanted[at].says_the_same(line, self.tolerance)}
            if not matched and not line.may_be_prompt:
                return ["".join(each.text for each in wanted[max(reached) :][:1]), line.text]
            reached = matched | (reached if line.may_be_prompt else set())
        return [] if len(wanted) in reached else [wanted[max(reached)].text, ""]

    def difference(self, got: "Screen") -> str:
        ours, theirs = round_the_difference(*self.first_unlike(got) or ["", ""])
        if ours and theirs:
            return f"We expected the line `{ours}`, and yours has `{theirs}`."
        if ours:
            return f"Yours ends without the line `{ours}`."
        return f"Yours has a line too many: `{theirs}`." if theirs else ""


def round_the_difference(ours: str, theirs: str) -> Iterator[str]:
    """Each of two lines, cut down to the part in which they first differ."""
    alike = len(commonprefix([ours, theirs]))
    start = alike - MAX_QUOTED // 2 if alike >= MAX_QUOTED else 0
    end = start + MAX_QUOTED
    for line in ours, theirs:
        yield f"{'...' if start else ''}{line[start:end]}{'...' if line[end:] else ''}"


def tokens_of(line: Line) -> list[str]:
    return TOKEN.findall(line.text)


def lines_in(text: str, asked: Sequence[Question]) -> Iterator[Line]:
    start = 0
    for question in [*asked, None]:
        stretch = without_addresses(text[start : question.start if question else None])
        lines = [line.strip() for line in stretch.split("\n") if line.strip()]
        is_bare = question is not None and not has_prompt(text, question)
        yield from (Line(line, is_bare and at == len(lines)) for at, line in enumerate(lines, 1))
        start = question.end if question else start


def has_prompt(text: str, question: Question) -> bool:
    """A mere `> ` is none, since the question must then have been printed."""
    return any(map(str.isalnum, text[question.start : question.answer]))
