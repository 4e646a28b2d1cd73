"""The answers that a worked notebook marks as solutions, as source and as functions."""

import json
import linecache
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from pathlib import Path
from typing import Any

from ..observing.cases import Function
from ..running.kit import BUILT, TUTOR
from ..running.source import compiled
from .cells import functions_in, has_solution, read_code, without_marks

ANSWERS_FILE = "lesson-{}.answers.json"  # in a handout, whose notebook has no solutions


@dataclass(frozen=True)
class Answer:
    """A worked answer, as its notebook has it."""

    notebook: str
    name: str
    source: str


class InNotebook:
    """Stands for an answer until its course is loaded."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, *values: Any) -> Any:
        raise LookupError(f"{self.__name__} is in a notebook, so list its module in a course file")


def from_notebook(name: str) -> Function:
    """An exercise's answer: the function of this name, which the notebook marks as a solution."""
    return InNotebook(name)


def answers_for(notebook: Path, number: int, folder: Path) -> list[Answer]:
    """A lesson's answers: those that a handout brings, or else those in its notebook."""
    if (brought := folder / ANSWERS_FILE.format(number)).exists():
        return [Answer(**each) for each in json.loads(brought.read_bytes())]
    cells = filter(has_solution, read_code(notebook))
    return [
        Answer(notebook.stem, name, without_marks(cell).rstrip() + "\n")
        for cell in cells
        for name in functions_in(cell)
    ]


def needed(answers: Sequence[Answer], name: str) -> list[Answer]:
    """The latest answer of this name, after all those that it calls."""
    at = max(i for i, answer in enumerate(answers) if answer.name == name)
    called = {*re.findall(r"(\w+)\(", answers[at].source)} & {a.name for a in answers[:at]}
    found = {each for other in called - {name} for each in needed(answers[:at], other)}
    return [*filter(found.__contains__, answers[:at]), answers[at]]


def built(answers: Sequence[Answer]) -> Function:
    """The last of `answers` as a function, which can call the others."""
    names: dict[str, Any] = {"__name__": BUILT}  # With none, pickling would search for one.
    for answer in answers:
        place = str(TUTOR / f"{answer.notebook} {answer.name} {hash(answer.source)}")
        linecache.cache[place] = (0, None, answer.source.splitlines(True), place)
        exec(compiled(answer.source, place), names)
    function: Function = names[answers[-1].name]
    return function


def edited(answers: Sequence[Answer], changed: Answer, edit: list[str]) -> Function:
    """The same with one answer edited: old text, new text, and so on. It is built on first use."""
    pairs = zip(edit[::2], edit[1::2], strict=True)
    source = reduce(lambda text, pair: text.replace(*pair), pairs, changed.source)
    made = cache(lambda: built([replace(a, source=source) if a is changed else a for a in answers]))
    return lambda *args, **named: made()(*args, **named)
