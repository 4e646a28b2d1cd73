"""A course is a value: its lessons, each made of a notebook, a module and a file of texts."""

import importlib
import json
import linecache
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, reduce
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ..checker.exercise import Exercise, Function, Sign, mistake_from
from ..checker.program import Program
from ..files.shipped import NOTEBOOKS, files_in
from ..grid import PuzzleError
from ..running.guard import KIT
from . import lessons

SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?) *# END SOLUTION$", re.M | re.S)


@dataclass(frozen=True)
class Unit:
    """One lesson."""

    notebook: Path  # the worked edition
    exercises: Mapping[str, Exercise]
    questions: Mapping[str, Any]
    answers: Sequence["Answer"]  # its own, after the earlier lessons'
    script: Mapping[str, Any]  # the name and the ending of its program's file, if it has one
    program: Callable[[Exercise, Random], Program] | None  # what is asked of that, given `main`
    seconds: int  # of processor time, for a `lesson.trying()` block
    # What a course file adds.
    points: Mapping[str, float] = field(default_factory=dict)  # for each exercise that counts
    due: date | None = None
    modules: Sequence[str] = ()
    added: Sequence[str] = ()  # the names of their exercises


@dataclass(frozen=True)
class Course:
    """The lessons, by number."""

    lessons: Mapping[int, Unit]
    title: str = ""
    file: Path | None = None  # the course file, if there is one

    def points(self, number: int) -> Mapping[str, float]:
        """The points for each exercise that counts."""
        return self.lessons[number].points or dict.fromkeys(self.lessons[number].exercises, 1)

    @property
    def notebooks(self) -> list[Path]:
        """The lessons' notebooks, and the others beside them."""
        return files_in(self.lessons[min(self.lessons)].notebook.parent, "*.ipynb")

    def program(self, number: int, seed: int = 0) -> Program:
        """What is asked of a lesson's whole program."""
        unit = self.lessons.get(number)
        if not unit or not unit.program:
            known = ", ".join(str(n) for n, each in self.lessons.items() if each.program)
            raise PuzzleError(f"lesson {number} has no program. Try one of: {known}")
        return unit.program(unit.exercises["main"], Random(seed))

    def in_reach(self, number: int) -> dict[str, Exercise]:
        """The exercises that a function of this lesson may call: earlier ones, then its own."""
        found: dict[str, Exercise] = {}
        for own in (unit.exercises for n, unit in self.lessons.items() if n <= number):
            found = {name: each for name, each in found.items() if name not in own} | dict(own)
        return found


@cache
def shipped_course() -> Course:
    """The course that comes with the kit: a lesson for each numbered notebook."""
    units, material = {}, None
    for notebook in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        number = int(notebook.name.split("_")[0])
        module = importlib.import_module(f"{lessons.__name__}.lesson_{number}")
        material = Material(notebook, Path(str(module.__file__)).with_suffix(".toml"), material)
        exercises = {each.name: each for each in module.exercises(material)}
        questions, script = (material.texts.get(key, {}) for key in ("questions", "script"))
        program = getattr(module, "program", None)
        seconds = material.texts.get("seconds", 5)
        answers = material.answers
        units[number] = Unit(notebook, exercises, questions, answers, script, program, seconds)
    return Course(units)


def code_cells(path: Path) -> list[str]:
    """The source of each code cell. Nothing else in the file is read, so nothing else spoils it."""
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


class Answer(NamedTuple):
    """A worked answer, as its notebook has it."""

    notebook: str
    name: str
    source: str


class Material:
    """What a lesson's exercises are made from: its answers and texts, and the earlier lessons'."""

    def __init__(self, notebook: Path, texts: Path, earlier: "Material | None") -> None:
        self.texts = tomllib.loads(texts.read_text(encoding="utf-8"))
        self.answers: list[Answer] = list(earlier.answers) if earlier else []
        for cell in filter(SOLUTION.search, code_cells(notebook)):
            name, source = re.findall(r"def (\w+)", cell)[0], SOLUTION.sub(r"\2", cell)
            self.answers.append(Answer(notebook.stem, name, source.rstrip() + "\n"))
        self.mistakes: dict[str, Any] = dict(earlier.mistakes) if earlier else {}
        for name, own in self.texts.get("mistakes", {}).items():
            before = self.mistakes.get(name, {})
            edits = before.get("like", []) + own.get("like", [])
            self.mistakes[name] = before | own | {"like": edits}

    def exercise(
        self,
        name: str,
        cases: Callable[[Random], Iterable[tuple[Any, ...]]],
        kinds: str = "",
        signs: Mapping[str, Sign] = {},
        rules: Mapping[str, Sign] = {},
        **options: Any,
    ) -> Exercise:
        """The exercise whose answer is the notebook's function `name`.

        A mistake is known by its `signs`, or by the edits under `like` in the texts, which turn a
        worked answer into a wrong one. `rules` fail a case even if its result is right.
        """
        used = needed(self.answers, name)
        likes = [
            mistake_from(mistake, text, like=spoilt(used, answer, edit))
            for mistake, text in self.mistakes.items()
            for edit in text.get("like", [])
            for answer in used
            if all(old in answer.source for old in edit[::2])
        ]
        known, broken = (
            [mistake_from(key, self.mistakes[key], when=sign) for key, sign in group.items()]
            for group in (signs, rules)
        )
        hints, answer = self.texts["hints"][name], built(used)
        return Exercise(answer, cases, hints, likes + known, kinds=kinds, rules=broken, **options)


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
        place = str(Path(KIT, f"{answer.notebook} {answer.name} {hash(answer.source)}"))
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
