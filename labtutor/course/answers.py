"""The answers that a worked notebook marks as solutions, as source and as functions."""

import json
import linecache
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from ..kinds.kind import Workspace
from ..observing.cases import Function
from ..running.kit import BUILT, TUTOR
from ..running.pieces import header_of, pieces_in
from ..running.source import compiled
from .cells import (
    functions_in,
    given_lines,
    has_solution,
    read_code,
    without_marks,
    without_solutions,
)

ANSWERS_FILE = "lesson-{}.answers.json"  # in a handout, whose notebook has no solutions


@dataclass(frozen=True)
class Answer:
    """A worked answer, as its notebook has it."""

    notebook: str
    name: str
    source: str
    given: Sequence[str] = ()  # the lines that students get
    blank: str = ""  # the whole cell, as they get it


class InNotebook:
    """Stands for an answer until its course is loaded."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, *values: Any) -> Any:
        raise LookupError(f"{self.__name__} is in a notebook, so list its module in a course file")


def from_notebook(name: str) -> Function:
    """An exercise's answer: what the notebook has by this name, in a cell with a solution."""
    return InNotebook(name)


def answers_for(notebook: Path, number: int, folder: Path) -> list[Answer]:
    """A lesson's answers: those that a handout brings, or else those in its notebook."""
    if (brought := folder / ANSWERS_FILE.format(number)).exists():
        return [
            Answer(**each | {"given": tuple(each.get("given", ()))})
            for each in json.loads(brought.read_bytes())
        ]
    return answers_in(read_code(notebook), notebook.stem)


def answers_in(cells: Iterable[str], notebook: str = "") -> list[Answer]:
    found = []
    for cell in filter(has_solution, cells):
        source = without_marks(cell).rstrip() + "\n"
        parts = source, tuple(sorted(given_lines(cell))), without_solutions(cell)
        names = pieces_in(source) if header_of(cell) else [*functions_in(cell), *pieces_in(source)]
        found += [Answer(notebook, name, *parts) for name in dict.fromkeys(names)]
    return found


def needed(answers: Sequence[Answer], name: str) -> list[Answer]:
    """The latest answer of this name, after all those that it calls."""
    at = max(i for i, answer in enumerate(answers) if answer.name == name)
    called = {*re.findall(r"(\w+)\(", answers[at].source)} & {a.name for a in answers[:at]}
    found = {each for other in called - {name} for each in needed(answers[:at], other)}
    return [*filter(found.__contains__, answers[:at]), answers[at]]


def built(answers: Sequence[Answer]) -> Workspace:
    """What these answers make, when they are run by themselves. A program is not run."""
    with new_names() as names:
        for answer in (each for each in answers if not header_of(each.source)):
            exec(compiled(answer.source, placed(answer.source)), names)
    return Workspace(names, cells=[each.source for each in answers], is_answer=True)


@contextmanager
def new_names() -> Iterator[dict[str, Any]]:
    """A module's variables. A dataclass looks for its module, but only while it is being made."""
    module = sys.modules[BUILT] = ModuleType(BUILT)
    try:
        yield vars(module)
    finally:
        sys.modules.pop(BUILT, None)


def placed(source: str) -> str:
    """A file name for some of the course's own code, under which its lines can be found."""
    place = str(TUTOR / f"answer {hash(source)}")
    linecache.cache[place] = (0, None, source.splitlines(True), place)
    return place


def edited(answers: Sequence[Answer], changed: Answer, edit: list[str]) -> Function:
    """The same with one answer edited: old text, new text, and so on. It is built on first use."""
    pairs = zip(edit[::2], edit[1::2], strict=True)
    source = reduce(lambda text, pair: text.replace(*pair), pairs, changed.source)
    made = cache(lambda: built([replace(a, source=source) if a is changed else a for a in answers]))
    return lambda *args, **named: made().variables[answers[-1].name](*args, **named)
