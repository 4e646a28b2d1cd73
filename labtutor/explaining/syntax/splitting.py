"""Cut a cell into statements that can each be parsed alone, so that one mistake hides no other."""

import ast
import re
import warnings
from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, pairwise

from ...running.magics import as_python
from ...running.source import compiled
from .text import CLOSERS, HIDDEN, OPENERS, Line, Text, still_open

HEADS = "if elif else for while def class try except finally with".split()  # noqa: SIM905
ALONE = "return import from break continue pass raise global del assert print".split()  # noqa: SIM905
CLAUSES = ("for", "if", "else")  # These can be parts of an expression too.
# What a statement needs above it and below it, to be a program.
ABOVE = dict.fromkeys(["elif", "else"], "if 0: 0") | dict.fromkeys(["except", "finally"], "try: 0")
BODIES = {"match": "\n case 0: 0"}
A_CASE = r"\s*case\b(?! *[-+*/]?=|\.|:).*:"  # `case` can be a name too.
FIRST_PARSED = 2  # line
NEAR = 2  # lines with code, over the one that Python names
LONGEST_STRING = 15  # lines, of one that lacks its triple quotes
SIGN = r"(?:[-+*/%<>=]|\b(?:and|or))"
INVITES = re.compile(rf"(?:[(\[{{,:\\]|{SIGN})$")
GOES_ON = re.compile(r"\s*(?:[+*/%]|\.[a-z]|(?:and|or)\b)")
ITEM = re.compile(rf"\s*(?:[{HIDDEN}\d(\[{{]|.*,$)")
A_PAIR = re.compile(rf"\s*{HIDDEN}+ *:")  # of a dictionary
TOKEN = re.compile(rf"{HIDDEN}+|[\w.]+|[-+*/=<>!&|]+|\S")
IN_A_WORD = re.compile(r"(?:\w[^\W\d]|[^\W\dfr])$")  # and not after a string's prefix
ASSIGNS = re.compile(r"\s*[\w.\[\]]+ *[-+*/]?=(?!=)")


def parse(python: str) -> ast.Module | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(f"{python}\n", "")
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))


def error_in(cell: Text) -> SyntaxError | None:
    """What Python says of a whole cell. IPython's own commands count as statements."""
    tree = parse(cell.source)
    if isinstance(tree, SyntaxError):
        tree = parse("\n".join(with_commands_hidden(cell)))
    if isinstance(tree, SyntaxError):
        return tree
    try:
        with warnings.catch_warnings(action="ignore"):
            compiled(tree, flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, RecursionError) as error:
        return error if isinstance(error, SyntaxError) else SyntaxError(str(error))
    return None


def with_commands_hidden(text: Text) -> Iterator[str]:
    """Its lines. IPython looks for a command only where a statement starts."""
    starts = {line.number for line in text.lines if not line.inside and not line.is_joined}
    for number, typed in enumerate(text.texts, text.first):
        yield as_python(typed) if number in starts else typed


@dataclass(frozen=True)
class Statement(Text):
    """One statement, or the head of a block without its body."""

    @property
    def last(self) -> int:
        return self.first + self.source.count("\n")

    @property
    def opens(self) -> bool:
        return any(line.code.endswith(":") for line in self.lines[-1:])

    @cached_property
    def parsed(self) -> ast.Module | SyntaxError:
        """Its indentation does not count. An error has the line's number in the cell."""
        word = self.lines[0].word if self.lines else ""
        python = "\n".join(with_commands_hidden(self)).lstrip(" \t")
        above = ABOVE.get(word, "")
        below = BODIES.get(word, "\n  0") if self.opens else ""
        if word == "case" and (self.opens or re.match(A_CASE, self.lines[0].code)):
            above, python = "match 0:", f" {python}"
        below += "\nfinally: 0" if word == "try" else "\ndef f(): 0" if python[:1] == "@" else ""
        found = parse(f"{above}\n{python}{below}")
        if isinstance(found, SyntaxError):
            found.end_lineno = max(self.line_of(found), self.line_of(found, "end_lineno"))
            found.lineno = self.line_of(found)
        return found

    def line_of(self, part: ast.AST | SyntaxError, field: str = "lineno") -> int:
        """The number in the cell of a line as it was parsed, which is with one line above."""
        below_the_first = (getattr(part, field, None) or 0) - FIRST_PARSED
        return min(self.first + max(below_the_first, 0), self.last)

    @property
    def is_sound(self) -> bool:
        return isinstance(self.parsed, ast.Module)

    @property
    def error(self) -> SyntaxError:
        assert isinstance(self.parsed, SyntaxError)
        return self.parsed

    @property
    def caret(self) -> re.Match[str] | None:
        """What Python points at, in the code of the first suspect."""
        for line in self.suspects[:1]:
            margin = line.indent if line.number == self.first else 0
            return TOKEN.match(line.code, margin + (self.error.offset or 1) - 1)
        return None

    @cached_property
    def suspects(self) -> list[Line]:
        """The lines that Python names, and then those just above them."""
        first = self.error.lineno or self.first
        named = [
            line for line in self.lines if first <= line.number <= (self.error.end_lineno or 0)
        ]
        return named + self.above(first)[:NEAR]


def statements_in(cell: Text, start: int = 1) -> Iterator[Statement]:
    """Those from this line on."""
    lines = cell.below(start - 1)
    while lines:
        found = statement_at(lines, cell)
        yield found
        lines = lines[bisect(lines, found.last, key=lambda line: line.number) :]


def statement_at(lines: list[Line], cell: Text) -> Statement:
    """The statement as Python would end it or, if that is unsound, as it was likely meant."""
    first = lines[0]

    def up_to(last: Line) -> Statement:
        return Statement(cell.part(first.number, last.number), first.number)

    strict = up_to(end_of(lines, lambda first, above, line, opened: bool(opened)))
    meant = up_to(end_of(lines, seems_to_go_on))
    if last := stray_closer_below(lines, max(strict.last, meant.last)):
        return up_to(last)
    if strict.last >= meant.last and strict.is_sound:
        return strict
    if last := end_of_string(lines, cell):
        return up_to(last)
    return strict if strict.last >= meant.last and has_true_brackets(strict) else meant


def stray_closer_below(lines: list[Line], end: int) -> Line | None:
    """A line past a statement's end that closes what nothing opened, with only items between."""
    first = lines[0]
    if is_a_head(first):
        return None
    for line in dropwhile(lambda each: each.number <= end, lines):
        if must_be_a_statement(line, first) or line.code.endswith((":", "{")):
            break
        if line.code.strip() in OPENERS and line.indent >= first.indent:
            return line if line.code.strip() != "}" or A_PAIR.search(lines[1].code) else None
        if line.indent <= first.indent or still_open(line.code):
            break
    return None


def has_true_brackets(statement: Statement) -> bool:
    """Whether they close on a later line, with nothing between that must be a statement."""
    first, *later = statement.lines
    is_closed = later and not still_open(later[-1].inside + later[-1].code)
    is_plain = not any(must_be_a_statement(line, first) for line in later)
    return bool(is_closed) and is_plain and not ends_a_head(first, first)


def must_be_a_statement(line: Line, first: Line) -> bool:
    """`first` starts the statement above it."""
    if line.word in CLAUSES and line.indent > first.indent:
        return line.code.endswith(":")
    is_level = line.indent <= first.indent
    return line.word in (*HEADS, *ALONE) or (is_level and bool(ASSIGNS.match(line.code)))


def is_a_head(line: Line) -> bool:
    """In other languages, a brace starts a block."""
    return line.word in HEADS or line.code.strip() == "{"


def ends_a_head(line: Line, first: Line) -> bool:
    return is_a_head(first) and line.code.endswith((":", "{"))


def end_of(lines: list[Line], goes_on: Callable[[Line, Line, Line, str], bool]) -> Line:
    """The last line of the statement that the first one starts."""
    opened = ""
    for above, line in pairwise(lines):
        opened = still_open(opened + above.code)
        if not line.is_joined and not goes_on(lines[0], above, line, opened):
            return above
    return lines[-1]


def seems_to_go_on(first: Line, above: Line, line: Line, opened: str) -> bool:
    """Whether a line reads as more of the statement above it, whatever the brackets say."""
    is_deeper = line.indent > first.indent
    is_a_clause = opened and is_deeper and line.word in CLAUSES and line.code[-1] != ":"
    if line.word in (*HEADS, *ALONE) and not is_a_clause:
        return False
    if ends_a_head(above, first) and not A_PAIR.match(line.code):
        return False
    is_an_item = bool(ITEM.match(line.code))
    assigns = bool(ASSIGNS.match(line.code))
    has_its_colon = line.word in ("", "in") and line.code.endswith(":") and ":" not in above.code
    if first.word in HEADS and has_its_colon:
        return True
    if not opened:
        hangs = re.search(rf"(?:{SIGN}|\S else)$", above.code) or GOES_ON.match(line.code)
        return bool(hangs) and (is_deeper or is_an_item) and not assigns
    if is_an_item or line.code.lstrip()[0] in CLOSERS.values():
        return True
    if INVITES.search(above.code):
        return is_deeper or not (assigns or Statement(line.text).is_sound)
    return is_deeper and not ((is_a_head(first) or assigns) and Statement(line.text).is_sound)


def end_of_string(lines: list[Line], cell: Text) -> Line | None:
    """The line on which a string ends, if it lacks only the triple quotes that several need."""
    first, *below = lines[:LONGEST_STRING]
    lone = re.search("[\"']", first.code)
    for line in below if lone and not IN_A_WORD.search(first.code[: lone.start()]) else ():
        if lone and lone[0] in line.code:
            joined = cell.part(first.number, line.number).replace("\n", "\\\n")
            return line if Statement(joined).is_sound else None
        if ASSIGNS.match(line.code) or line.word in (*HEADS, *ALONE):
            break
    return None
