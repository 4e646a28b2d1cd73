"""Runs one submission's cells and then its checks, in a process of its own.

It reads the file `job` in the folder that it is given, and adds a line of JSON to `events` there
before each step and after each result. If a step ends or hangs this process, the grader starts
another that skips it.
"""

import ast
import dis
import json
import linecache
import os
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from types import CodeType
from typing import Any
from unittest.mock import MagicMock

from IPython.core.interactiveshell import InteractiveShell

from .. import course
from ..checker.check import check
from ..checker.exercise import Exercise, Function
from ..checker.trial import attempt, bookmark
from ..checker.verdict import Verdict
from ..course.material import shipped_course
from ..running.guard import KIT
from ..running.source import names_in
from .submissions import shipped_cells

SEARCHES = [str(Path(KIT, name)) for name in ("search.py", "dictionary.py")]


class Worker:
    """One start on a submission."""

    def __init__(self, folder: Path) -> None:
        self.job = json.loads((folder / "job").read_bytes())
        self.events = (folder / "events").open("a", encoding="utf-8", buffering=1)
        self.course = shipped_course()
        self.shell = InteractiveShell.instance()
        self.shell.user_ns.update(exit=sys.exit, quit=sys.exit)
        # What only shows something, or checks it, does nothing here.
        sys.modules[f"{Path(KIT).name}.show"] = MagicMock()
        vars(course)["Lesson"] = MagicMock()
        sys.path.insert(0, "")

    def tell(self, **event: Any) -> None:
        print(json.dumps(event), file=self.events)

    def may_begin(self, step: str) -> bool:
        if step in self.job["skipped"]:
            return False
        self.tell(step=step)
        return True

    def statements(self) -> Iterator[tuple[int, CodeType]]:
        """Each statement of the notebook, after the number of its cell."""
        for number, cell in enumerate(self.job["cells"], 1):
            place, source = f"<cell {number}>", self.shell.transform_cell(cell)
            linecache.cache[place] = (0, None, source.splitlines(True), place)
            try:
                for node in ast.parse(source).body:
                    yield number, compile(ast.Module([node], []), place, "exec")
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                self.tell(note=f"code cell {number} raised {type(error).__name__}")

    def run_cells(self) -> None:
        """Run the student's statements, and those of the lesson's own that they depend on.

        Each runs by itself, so that one that fails costs only what depends on it.
        """
        shipped = shipped_cells(self.course.lessons[self.job["lesson"]].notebook)
        given = {number for number, cell in enumerate(self.job["cells"], 1) if cell in shipped}
        statements, chosen = list(self.statements()), []
        used = set().union(*(names_in(code) for n, code in statements if n not in given))
        for index, (number, code) in reversed(list(enumerate(statements))):
            sets = {i.argval for i in dis.get_instructions(code) if i.opname == "STORE_NAME"}
            if number not in given or sets & used:
                used |= names_in(code)
                chosen.append((index, number, code))
        for index, number, code in reversed(chosen):
            try:
                if self.may_begin(f"code cell {number}/{index}"):
                    exec(code, self.shell.user_ns)
            except BaseException as error:
                if number not in given:
                    self.tell(note=f"code cell {number} raised {type(error).__name__}")

    def run_checks(self) -> None:
        exercises = self.course.in_reach(self.job["lesson"])
        for name in self.job["unmarked"]:
            if self.may_begin(name):
                self.tell(name=name, mark=asdict(self.mark(exercises, name)))

    def mark(self, exercises: dict[str, Exercise], name: str) -> Verdict:
        function = self.shell.user_ns.get(name)
        if not callable(function) or is_borrowed(exercises[name], function):
            why = "it comes from the kit" if callable(function) else "it is not defined"
            return Verdict(name, False, tried=False, advice=f"Not tried: {name}: {why}.", error=why)
        # The cases that the student saw come first, so that the feedback is what they saw.
        verdict, _ = check(exercises, name, function, 0)
        return check(exercises, name, function, self.job["seed"])[0] if verdict else verdict


def is_borrowed(exercise: Exercise, function: Function) -> bool:
    """Whether `function` is the kit's own answer, or only hands the work to it."""
    if getattr(getattr(function, "__code__", None), "co_filename", "").startswith(KIT):
        return True
    with bookmark(function):
        called = attempt(exercise, function, exercise._cases(0)[1]).run.called
    own = (code for code in called if code.co_filename.startswith(KIT))
    return any(code.co_filename in SEARCHES or code.co_name == exercise.name for code in own)


if __name__ == "__main__":
    worker = Worker(Path(sys.argv.pop()))
    worker.run_cells()
    worker.run_checks()
    worker.tell(step="")
    os._exit(0)  # Threads that the notebook started would keep it alive.
