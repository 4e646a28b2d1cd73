"""What the learner has passed. It lasts in one small file, if the notebook is in a lab's folder.

A pass belongs to the code that earned it, so each is kept with a digest of its functions.
"""

import ast
import hashlib
import json
import re
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..course.cells import read_code
from ..course.course import Course
from ..files.save import replace_file
from ..observing.cases import Function
from ..running.bindings import cells_run
from ..running.data_tables import names_set_by
from ..running.magics import tree_of
from ..running.pieces import pieces_in
from ..running.source import Definition, cell_of, definition, gathered, names_in, undecorated

FILE = ".wordsearch-progress.json"  # Learners have files of this name, so it stays.
VERSION = 1
TABLES = "tables of {}"
UNPARSED = "unparsed"  # in place of the digest of a function whose cell has a syntax error
GONE = "gone"  # in place of the digest of an exercise that no cell has
CELL = "cell of {}"
DAMAGED = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


@lru_cache(maxsize=1024)
def digests(source: str) -> dict[str, str]:
    """For each function in a cell, a digest that its layout and comments do not change.

    The statements beside it that make what it reads have one too, under `TABLES`.
    """
    found = dict.fromkeys(re.findall(r"(?m)^def +(\w+)", source), UNPARSED)
    if not (body := tree_of(source).body):
        return found
    with suppress(SyntaxError, ValueError):
        found.clear()
        whole = digest("\n".join(map(ast.unparse, body)))
        found |= {CELL.format(name): whole for name in pieces_in(source)}
        for function in (node for node in body if isinstance(node, ast.FunctionDef)):
            text = ast.unparse(function)
            found[function.name] = digest(text)
            read = names_in(compile(text, "", "exec"))
            if tables := [ast.unparse(each) for each in body if names_set_by(each) & read]:
                found[TABLES.format(function.name)] = digest("\n".join(tables))
    return found


def digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def digests_for(own: Definition) -> dict[str, str]:
    """The same for one function as it was run."""
    in_its_cell = digests("".join(cell_of(own.code)[0])) if own.code else {}
    key = TABLES.format(own.name)
    return digests(own.text) | ({key: in_its_cell[key]} if key in in_its_cell else {})


def digests_of(function: Any) -> dict[str, str]:
    """The same for a learner's function, and for those of theirs that it uses."""
    return {key: value for own in gathered(function)[0] for key, value in digests_for(own).items()}


def digests_of_cells() -> dict[str, str]:
    """Those of the cells that last made each program, class and variable."""
    every = {key: own for cell in cells_run() for key, own in digests(cell).items()}
    return {key: own for key, own in every.items() if key.startswith(CELL.format(""))}


class Progress:
    """The latest check of each exercise, in every lesson."""

    def __init__(self, course: Course, folder: Path) -> None:
        self.course = course
        self.folder = folder
        has_lesson = any((folder / unit.notebook.name).exists() for unit in course.lessons.values())
        has_files = any((folder / each.name).is_dir() for each in course.subject.folders)
        is_lab = has_lesson or (has_files and any(folder.glob("*.ipynb")))
        is_source = course.kit and folder.resolve() == course.kit.parent
        self.file = folder / FILE if is_lab and not is_source else None
        self.checks: dict[str, Any] = {}  # by "lesson exercise"

    def read(self) -> None:
        """Take in what other notebooks have saved. A damaged file costs only what it held."""
        with suppress(*DAMAGED):
            saved = json.loads(self.file.read_bytes()) if self.file else {}
            if saved["version"] > VERSION:
                self.file = None  # A later release wrote it, so leave it alone.
                return
            for key, each in saved["checks"].items():
                passed = bool(each["passed"])
                at = float(each["at"])
                code = {**each["code"]}
                if at > self.checks.get(key, {}).get("at", 0):
                    self.checks[key] = {"passed": passed, "at": at, "code": code}

    def note(self, lesson: int, name: str, function: Function, passed: bool) -> None:
        cell = {key: own for key, own in digests_of_cells().items() if key == CELL.format(name)}
        self.record(lesson, name, cell or digests_of(function), passed)

    def note_script(self, lesson: int, passed: bool) -> None:
        name = self.course.lessons[lesson].script.file
        self.record(lesson, name, self.script_digest(name), passed)

    def record(self, lesson: int, name: str, code: dict[str, str], passed: bool) -> None:
        self.read()
        self.checks[f"{lesson} {name}"] = {"passed": passed, "at": time.time(), "code": code}
        if self.file:
            with suppress(OSError):
                text = json.dumps({"version": VERSION, "checks": self.checks})
                replace_file(self.file, text.encode())

    def state(self, lesson: int, name: str, names: dict[str, Any]) -> str:
        """How an exercise stands. Its code is that in `names`, or else in the saved notebook."""
        if not (entry := self.checks.get(f"{lesson} {name}")):
            return "not tried yet"
        now: dict[str, str] = {}
        with suppress(*DAMAGED):
            notebook = self.folder / self.course.lessons[lesson].notebook.name
            for cell in read_code(notebook) if notebook.stat().st_mtime > entry["at"] else ():
                now = dict.fromkeys([name, CELL.format(name)], GONE) | now | digests(cell)
        now |= digests_of_cells() if names else {}
        for key in entry["code"].keys() & names.keys():
            code = getattr(undecorated(names[key]), "__code__", None)
            now |= digests_for(own) if code and (own := definition(code)) else {}
        same = all(now.get(key, then) == then for key, then in entry["code"].items())
        return "not yet" if not entry["passed"] else "passed" if same else "check again"

    def script_of(self, lesson: int) -> str:
        """The name of the script that a lesson asks for, if it asks for one."""
        is_asked = "main" in self.course.points(lesson)
        return self.course.lessons[lesson].script.file if is_asked else ""

    def script_digest(self, name: str) -> dict[str, str]:
        """A digest of a script's code, which a comment, such as a name, does not change."""
        with suppress(*DAMAGED, SyntaxError):
            code = ast.unparse(ast.parse((self.folder / name).read_bytes()))
            return {name: digest(code)}
        return {}

    def script_state(self, lesson: int) -> str:
        name = self.script_of(lesson)
        if not (self.folder / name).exists():
            return "not made"
        if not (entry := self.checks.get(f"{lesson} {name}")):
            return "not checked"
        if entry["code"] != self.script_digest(name):
            return "check again" if entry["passed"] else "not checked"
        return "passed" if entry["passed"] else "not yet"

    def passed(self, lesson: int) -> int:
        states = [self.state(lesson, name, {}) for name in self.counted(lesson)]
        if self.script_of(lesson):
            is_current = self.state(lesson, "main", {}) != "check again"
            states += [self.script_state(lesson)] if is_current else []
        return states.count("passed")

    def out_of(self, lesson: int) -> int:
        return len(self.counted(lesson)) + bool(self.script_of(lesson))

    def counted(self, lesson: int) -> list[str]:
        """The exercises that are marked, and that a check can pass."""
        exercises = self.course.lessons[lesson].exercises
        return [name for name in self.course.points(lesson) if exercises[name].is_checked]

    def reached(self) -> Path:
        """The notebook of the latest check or, if that lesson is finished, the one after it."""
        self.read()
        lessons = self.course.lessons
        numbers = [n for n in lessons if (self.folder / lessons[n].notebook.name).exists()]
        numbers = numbers or list(lessons)
        latest = max(self.checks, key=lambda key: self.checks[key]["at"], default="").split(" ")[0]
        at = [*map(str, numbers)].index(latest) if latest in map(str, numbers) else 0
        if self.checks and self.passed(numbers[at]) == self.out_of(numbers[at]):
            at = min(at + 1, len(numbers) - 1)
        return self.course.lessons[numbers[at]].notebook
