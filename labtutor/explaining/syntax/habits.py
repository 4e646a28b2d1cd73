"""Edits for what beginners often write, each found by a pattern in `habits.toml`."""

import keyword
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from .splitting import Statement
from .text import HIDDEN, Edit, Line

TABLES = tomllib.loads(Path(__file__).with_name("habits.toml").read_text(encoding="utf-8"))
SAYS = TABLES["says"]
METHODS = sorted({name for kind in (str, list, dict) for name in vars(kind) if name.isalpha()})
WORDS = {"KEYWORD": keyword.kwlist, "METHOD": METHODS}
PARTS = TABLES["parts"] | {name: rf"(?:{'|'.join(own)})\b" for name, own in WORDS.items()}
MAX_LINE = 300  # characters. The patterns could take long over more.
MAX_NAMED = 6  # lines
GROUP = re.compile(r"\$(\d)")


def spelt_out(pattern: str) -> str:
    """A pattern with its named parts filled in."""
    return re.sub(r"<([A-Z]+)>", lambda part: spelt_out(PARTS[part[1]]), pattern)


@dataclass(frozen=True)
class Habit:
    """The head of `habits.toml` explains each field."""

    finds: re.Pattern[str]
    writes: str
    says: str
    example: str = ""
    cost: float = 1
    on: re.Pattern[str] = re.compile("")
    inside: str | None = None
    sees_strings: bool = False
    everywhere: bool = False
    is_shown: bool = True
    is_sure: bool = False

    def matches(self, line: Line) -> list[re.Match[str]]:
        if len(line.text.rstrip()) > MAX_LINE or not self.on.search(line.code):
            return []
        found = self.finds.finditer(line.text if self.sees_strings else line.code)
        return [each for each in found if self.is_in_place(each, line)]

    def is_in_place(self, match: re.Match[str], line: Line) -> bool:
        if self.inside == "" and match.start() == 0 and (line.inside or line.is_joined):
            return False  # It is not the start of a statement.
        if self.inside is None:
            return True
        if self.inside == HIDDEN:
            return line.code[match.start() :].startswith(HIDDEN)
        return line.bracket_at(match.end()) in (list(self.inside) or [""])

    def rewritten(self, line: Line, matches: list[re.Match[str]]) -> str:
        text = line.text
        for each in reversed(matches):
            text = text[: each.start()] + filled(self.writes, each, line) + text[each.end() :]
        return text

    def mended(self, line: Line) -> str:
        return self.rewritten(line, self.matches(line))

    def edits(self, lines: list[Line]) -> Iterator[Edit]:
        """One for each match, and one for all the matches at once."""
        for line in lines:
            matches = self.matches(line)
            several = [matches] if matches[1:] or (matches and self.everywhere) else []
            for chosen in several + [[each] for each in matches if not self.everywhere]:
                says = filled(SAYS.get(self.says, self.says), chosen[0], line)
                texts = {line.number: self.rewritten(line, chosen)}
                edit = Edit(texts, says, self.cost, self.is_shown, column=chosen[0].start())
                yield replace(edit, elsewhere=self.mended) if self.everywhere else edit


def filled(template: str, match: re.Match[str], line: Line) -> str:
    """A template with what the learner typed in place of each `$1`."""
    template = template.replace("$#", str(match.start()))
    return GROUP.sub(lambda group: line.text[slice(*match.span(int(group[1])))], template)


HABITS = [
    Habit(**each | {key: re.compile(spelt_out(each.get(key, ""))) for key in ("finds", "on")})
    for each in TABLES["habit"]
]


def habit_edits(statement: Statement) -> Iterator[Edit]:
    for habit in HABITS:
        yield from habit.edits(statement.suspects)


def sure_edits(statement: Statement) -> Iterator[Edit]:
    """Those whose patterns no sound code has."""
    for habit in (each for each in HABITS if each.is_sure):
        yield from habit.edits(statement.suspects)


def in_other_words(error: SyntaxError) -> str:
    """What Python's message means, if it is one that names a sure cause."""
    meanings = TABLES["messages"].items()
    found = next((says for message, says in meanings if re.search(message, error.msg)), "")
    return str(SAYS.get(found, found))


def and_others(says: str, numbers: list[int]) -> str:
    """Words that are true of these other lines too."""
    if not numbers:
        return says
    *firsts, last = map(str, numbers)
    lines = f"lines {', '.join(firsts)} and {last}" if firsts else f"line {last}"
    return f"{says} {SAYS['same'].format(lines if len(numbers) <= MAX_NAMED else 'others below')}"
