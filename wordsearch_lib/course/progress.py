"""What the learner has passed. It lasts in one small file, if the notebook is in a lab's folder.

A pass belongs to the code that earned it, so each is kept with a digest of its functions.
"""

import ast
import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..checker.exercise import Function
from ..files.save import replace_file
from ..files.shipped import NOTEBOOKS
from ..running.source import definition, gathered, undecorated
from .material import Course, code_cells

FILE, VERSION = ".wordsearch-progress.json", 1
DAMAGED = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


def digests(source: str) -> dict[str, str]:
    """For each function in `source`, a digest that its layout and comments do not change."""
    with suppress(SyntaxError, ValueError):
        found = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
        return {n.name: hashlib.sha256(ast.unparse(n).encode()).hexdigest()[:16] for n in found}
    return {}


def digests_of(function: Any) -> dict[str, str]:
    """The same for a learner's function, and for those of theirs that it uses."""
    return digests("\n".join(each.text for each in gathered(function)[0]))


class Progress:
    """The latest check of each exercise, in every lesson."""

    def __init__(self, course: Course, folder: Path) -> None:
        self.course, self.folder = course, folder
        has_lesson = any((folder / unit.notebook.name).exists() for unit in course.lessons.values())
        is_lab = has_lesson or ((folder / "puzzles").is_dir() and any(folder.glob("*.ipynb")))
        self.file = folder / FILE if is_lab and folder.resolve() != NOTEBOOKS else None
        self.checks: dict[str, Any] = {}  # by "lesson exercise"

    def read(self) -> None:
        """Take in what other notebooks have saved. A damaged file costs only what it held."""
        with suppress(*DAMAGED):
            saved = json.loads(self.file.read_bytes()) if self.file else {}
            if saved["version"] > VERSION:
                self.file = None  # A later release wrote it, so leave it alone.
                return
            for key, each in saved["checks"].items():
                passed, at, code = bool(each["passed"]), float(each["at"]), {**each["code"]}
                if at > self.checks.get(key, {}).get("at", 0):
                    self.checks[key] = {"passed": passed, "at": at, "code": code}

    def note(self, lesson: int, name: str, function: Function, passed: bool) -> None:
        self.read()
        code = digests_of(function)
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
            for cell in code_cells(notebook) if notebook.stat().st_mtime > entry["at"] else ():
                now |= digests(cell)
        for key in entry["code"].keys() & names.keys():
            code = getattr(undecorated(names[key]), "__code__", None)
            now |= digests(own.text) if code and (own := definition(code)) else {}
        same = all(now.get(key, digest) == digest for key, digest in entry["code"].items())
        return "not yet" if not entry["passed"] else "passed" if same else "check again"

    def passed(self, lesson: int) -> int:
        return sum(self.state(lesson, name, {}) == "passed" for name in self.course.points(lesson))

    def reached(self) -> Path:
        """The notebook of the latest check or, if that lesson is finished, the one after it."""
        self.read()
        numbers = list(self.course.lessons)
        latest = max(self.checks, key=lambda key: self.checks[key]["at"], default="").split(" ")[0]
        at = [*map(str, numbers)].index(latest) if latest in map(str, numbers) else 0
        if self.checks and self.passed(numbers[at]) == len(self.course.points(numbers[at])):
            at = min(at + 1, len(numbers) - 1)
        return self.course.lessons[numbers[at]].notebook
