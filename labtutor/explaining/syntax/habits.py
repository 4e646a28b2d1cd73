"""Edits for what beginners often write, each found by a pattern in `habits.toml`."""

import keyword
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .text import Edit, Line, Text

TABLES = tomllib.loads(Path(__file__).with_name("habits.toml").read_text(encoding="utf-8"))
SAYS = TABLES["says"]
PARTS = TABLES["parts"] | {"KEYWORD": rf"(?:{'|'.join(keyword.kwlist)})\b"}
MAX_LINE = 300  # characters. The patterns could take long over more.
GROUP = re.compile(r"\$(\d)")


def spelt_out(pattern: str) -> str:
    """A pattern with its named parts filled in."""
    return re.sub(r"<([A-Z]+)>", lambda part: spelt_out(PARTS[part[1]]), pattern)


@dataclass(frozen=True)
class Habit:
    """The head of `habits.toml` explains each field."""

    finds: str
    writes: str
    says: str
    cost: float = 1
    on: str = ""
    inside: str | None = None
    sees_strings: bool = False
    everywhere: bool = False
    is_shown: bool = True

    def matches(self, line: Line) -> list[re.Match[str]]:
        if len(line.text) > MAX_LINE or not re.search(self.on, line.code):
            return []
        found = re.finditer(self.finds, line.text if self.sees_strings else line.code)
        return [each for each in found if self.inside in (None, line.bracket_at(each.end()))]

    def rewritten(self, line: Line, matches: list[re.Match[str]]) -> str:
        text = line.text
        for each in reversed(matches):
            text = text[: each.start()] + filled(self.writes, each, line) + text[each.end() :]
        return text

    def edits(self, text: Text) -> Iterator[Edit]:
        """One for each match, and one for all the matches at once."""
        for line in text.suspects:
            matches = self.matches(line)
            several = [matches] if matches[1:] or (matches and self.everywhere) else []
            for chosen in several + [[each] for each in matches if not self.everywhere]:
                texts = {line.number: self.rewritten(line, chosen)}
                for other in text.lines if self.everywhere else ():
                    if theirs := self.matches(other):
                        texts[other.number] = self.rewritten(other, theirs)
                says = filled(SAYS.get(self.says, self.says), chosen[0], line)
                yield Edit(texts, says, self.cost, self.is_shown)


def filled(template: str, match: re.Match[str], line: Line) -> str:
    """A template with what the learner typed in place of each `$1`."""
    template = template.replace("$#", str(match.start()))
    return GROUP.sub(lambda group: line.text[slice(*match.span(int(group[1])))], template)


HABITS = [
    Habit(**each | {key: spelt_out(each.get(key, "")) for key in ("finds", "on")})
    for each in TABLES["habit"]
]


def habit_edits(text: Text) -> Iterator[Edit]:
    for habit in HABITS:
        yield from habit.edits(text)


def in_other_words(error: SyntaxError) -> str:
    """What Python's message means, if it is one that names a sure cause."""
    meanings = TABLES["messages"].items()
    return next((str(says) for message, says in meanings if re.search(message, error.msg)), "")
