"""The worked answers in a notebook, as source and as functions."""

import linecache
import re
from collections.abc import Iterator
from functools import cache, reduce
from pathlib import Path
from typing import Any, NamedTuple

from ..judging.exercise import Function
from ..running.kit import TUTOR
from .cells import functions_in, has_solution, read_code, without_marks


class Answer(NamedTuple):
    """A worked answer, as its notebook has it."""

    notebook: str
    name: str
    source: str


def answers_in(notebook: Path) -> Iterator[Answer]:
    """The answers that a worked notebook marks as solutions."""
    for cell in filter(has_solution, read_code(notebook)):
        for name in functions_in(cell):
            yield Answer(notebook.stem, name, without_marks(cell).rstrip() + "\n")


def needed(answers: list[Answer], name: str) -> list[Answer]:
    """The latest answer of this name, after all those that it calls."""
    at = max(i for i, answer in enumerate(answers) if answer.name == name)
    called = {*re.findall(r"(\w+)\(", answers[at].source)} & {a.name for a in answers[:at]}
    found = {each for other in called - {name} for each in needed(answers[:at], other)}
    return [*filter(found.__contains__, answers[:at]), answers[at]]


def built(answers: list[Answer]) -> Function:
    """The last of `answers` as a function, which can call the others."""
    names: dict[str, Any] = {}
    for answer in answers:
        place = str(TUTOR / f"{answer.notebook} {answer.name} {hash(answer.source)}")
        linecache.cache[place] = (0, None, answer.source.splitlines(True), place)
        exec(compile(answer.source, place, "exec"), names)
    function: Function = names[answers[-1].name]
    return function


def spoilt(answers: list[Answer], victim: Answer, edit: list[str]) -> Function:
    """The same with one answer edited: old text, new text, and so on. It is built on first use."""
    pairs = zip(edit[::2], edit[1::2], strict=True)
    source = reduce(lambda text, pair: text.replace(*pair), pairs, victim.source)
    made = cache(lambda: built([a._replace(source=source) if a is victim else a for a in answers]))
    return lambda *args: made()(*args)
