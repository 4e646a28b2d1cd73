"""Runs one submission and its checks, in a process of its own.

It reads the file `job` in the folder that it is given, and adds a line of JSON to `events` there
before each step and after each result. If a step ends or hangs this process, the grader starts
another that skips it.
"""

import ast
import dis
import json
import linecache
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import dropwhile, takewhile
from pathlib import Path
from types import CodeType
from typing import Any
from unittest.mock import MagicMock, patch

from .. import course
from ..checker.check import check
from ..checker.exercise import Exercise, Function
from ..checker.program import check_program
from ..checker.trial import attempt, bookmark
from ..checker.verdict import Verdict
from ..course.course_file import read_course
from ..course.material import code_cells
from ..running.guard import KIT, is_learners
from ..running.source import names_in, undecorated
from .download import BROKEN, MACHINE
from .submissions import shipped_cells

SEARCHES = [str(Path(KIT, name)) for name in ("search.py", "dictionary.py")]
PLAIN_MAGIC = re.compile(r"\A(\s*)%%(time|timeit|capture|prun)\b.*")  # Its cell is just Python.

Names = dict[str, Any]


class Worker:
    """One start on a submission."""

    def __init__(self, folder: Path) -> None:
        self.job = json.loads((folder / "job").read_bytes())
        self.events = (folder / "events").open("a", encoding="utf-8", buffering=1)
        self.lesson = self.job["lesson"]
        self.course = read_course(self.job["course"], self.lesson)
        self.exercises = {
            name: replace(each, rules=[rule for rule in each.rules if not rule._free])
            for name, each in self.course.in_reach(self.lesson).items()
        }
        self.moments: list[Names] = []  # the notebook's variables after each cell

    def tell(self, **event: Any) -> None:
        print(json.dumps(event), file=self.events)

    def may_begin(self, step: str) -> bool:
        if step not in self.job["skipped"]:
            self.tell(step=step)
        return step not in self.job["skipped"]

    def mark_program(self) -> None:
        self.may_begin("the program")
        program = self.course.program(self.lesson, self.job["seed"])
        for verdict in check_program(program, Path(self.job["path"])):
            call = verdict.call.partition("\nTo repeat it")[0]  # Its files will be gone.
            self.tell(name=verdict.name, mark=vars(replace(verdict, call=call)))

    def mark_notebook(self) -> None:
        self.names: Names = {"__name__": "__main__", "get_ipython": self.ipython}
        self.names |= {"exit": sys.exit, "quit": sys.exit, "display": MagicMock()}
        # What only shows something, or checks it, does nothing here.
        sys.modules[f"{Path(KIT).name}.show"] = vars(course)["Lesson"] = MagicMock()
        sys.path.insert(0, str(Path.cwd()))
        self.run_cells(code_cells(Path(self.job["path"])))
        for name in self.job["unmarked"]:
            self.tell(name=name, mark=vars(self.best(name)))

    def ipython(self) -> Any:
        """IPython is slow to load, so it waits until a cell has more than Python in it."""
        from IPython.core.interactiveshell import InteractiveShell

        return InteractiveShell.instance(user_ns=self.names)

    def statements(self, number: int, cell: str) -> Iterator[CodeType]:
        """Each statement of a cell that compiles, with the editor's line numbers."""
        plain, place = PLAIN_MAGIC.sub(r"\1", cell), f"<cell {number}>"
        try:
            ast.parse(source := plain)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            source = self.ipython().transform_cell(plain)
        lines = source.rstrip().splitlines(True)
        blank = "".join(takewhile(str.isspace, plain)).count("\n")  # IPython drops these.
        lines = ["\n"] * blank + list(dropwhile(str.isspace, lines))
        linecache.cache[place] = (0, None, lines, place)
        while True:
            try:
                body = ast.parse("".join(lines)).body
                yield from [compile(ast.Module([node], []), place, "exec") for node in body]
                return
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                self.tell(note=f"code cell {number} raised {type(error).__name__}")
                # Blank out the statement that holds the error, with all that is indented under it.
                starts = [i for i, line in enumerate(lines) if re.match(r"[^\s#)\]}]", line)]
                if not (above := [i for i in starts if i < (getattr(error, "lineno", 0) or 0)]):
                    return
                first = above[-1]
                end = min((i for i in starts if i > first), default=len(lines))
                lines[first:end] = ["\n"] * (end - first)

    def run_cells(self, cells: list[str]) -> None:
        """Run the student's statements, and those of the lesson's own that they depend on.

        Each runs by itself, so that one that fails costs only what depends on it.
        """
        shipped = shipped_cells(self.course.lessons[self.lesson].notebook)
        parsed = [list(self.statements(number, cell)) for number, cell in enumerate(cells, 1)]
        own = [c for cell, cs in zip(cells, parsed, strict=True) if cell not in shipped for c in cs]
        used, wanted = set().union(*map(names_in, own)), set(map(id, own))
        for codes in reversed(parsed):  # A cell may make a list, and then fill it.
            steps = (step for code in codes for step in dis.get_instructions(code))
            made = {step.argval for step in steps if step.opname == "STORE_NAME"}
            for code in (code for code in reversed(codes) if made & used & {*code.co_names}):
                used |= names_in(code)
                wanted.add(id(code))
        for number, (cell, codes) in enumerate(zip(cells, parsed, strict=True), 1):
            for index, code in enumerate(codes):
                if id(code) in wanted and self.may_begin(f"code cell {number}/{index}"):
                    try:
                        exec(code, self.names)
                    except BaseException as error:
                        if isinstance(error, OSError) and error.errno in MACHINE:
                            raise
                        if cell not in shipped and not isinstance(error, NotImplementedError):
                            self.tell(note=f"code cell {number} raised {type(error).__name__}")
            self.moments.append(dict(self.names))

    def versions(self, name: str) -> Iterator[tuple[Function, Names]]:
        """Each definition, latest first, among the final variables and then among earlier ones.

        A later cell may have used the name of its helper or its constant for something else.
        """
        seen = set()
        for moment in (each for each in reversed(self.moments) if callable(each.get(name))):
            for names in (self.moments[-1], moment):
                used = {name} | reach(function := moment[name], names)
                key = id(function), frozenset((each, id(names.get(each))) for each in used)
                if key not in seen:
                    seen.add(key)
                    yield function, names

    def best(self, name: str) -> Verdict:
        """The verdict on the best of a name's definitions, or else on the latest that was tried.

        Each is tried with right versions of the exercises before it, and then with the student's.
        """
        why, failures = "it is not defined", list[tuple[Verdict, tuple[Function, Names] | None]]()
        tries = ((version, right) for version in self.versions(name) for right in (True, False))
        for number, ((function, names), right) in enumerate(tries):
            step = f"{name}/{number}"
            if not self.may_begin(step):
                ended = f"it {self.job['skipped'][step]}"
                failures.append((Verdict(name, False, advice=f"I{ended[1:]}.", error=ended), None))
                continue
            with self.helpers(name, function, names, right):
                if is_borrowed(self.exercises[name], function):
                    why = "it comes from the kit"
                elif verdict := self.checked(name, function, explained=False):
                    return verdict
                elif right:
                    failures.append((verdict, (function, names)))
        if not failures or (why != "it is not defined" and not any(v.tried for v, _ in failures)):
            return Verdict(name, False, tried=False, advice=f"Not tried: {name}: {why}.", error=why)
        verdict, culprit = max(failures, key=lambda each: each[0].tried)
        if culprit and self.may_begin(f"{name}/why"):
            with self.helpers(name, *culprit, right=True):
                return replace(self.checked(name, culprit[0], explained=True), repair=None)
        return verdict

    @contextmanager
    def helpers(self, name: str, function: Function, among: Names, right: bool) -> Iterator[None]:
        """Put `function` `among` some variables, with `right` versions of earlier exercises."""
        names = getattr(undecorated(function), "__globals__", {})
        own = self.course.lessons[self.lesson].exercises
        earlier = takewhile(name.__ne__, self.exercises) if right else ()
        with patch.dict(self.names, among, clear=True):
            used = (each for each in earlier if each in names or each in own)
            with patch.dict(names, {each: self.exercises[each].answer for each in used}):
                yield

    def checked(self, name: str, function: Function, explained: bool) -> Verdict:
        """The cases that the student saw come first, so that the feedback is what they saw."""
        seen, _ = check(self.exercises, name, function, 0, explained)
        return seen and check(self.exercises, name, function, self.job["seed"], explained)[0]


def reach(function: Function, names: Names) -> set[str]:
    """The variables that a function uses, itself or through the learner's other functions."""
    used, functions = set[str](), [function]
    for each in functions:
        if (code := getattr(undecorated(each), "__code__", None)) and is_learners(code):
            functions += [names[new] for new in names_in(code) - used if callable(names.get(new))]
            used |= names_in(code)
    return used


def is_borrowed(exercise: Exercise, function: Function) -> bool:
    """Whether `function` is the right answer itself, or only hands the work to it."""
    home = Path(exercise.answer.__code__.co_filename).name

    def is_ours(code: CodeType) -> bool:
        return code.co_filename.startswith(KIT) or Path(code.co_filename).name == home

    if hasattr(function, "__code__") and is_ours(function.__code__):
        return True
    with bookmark(function):
        called = attempt(exercise, function, exercise._cases(0)[:2][-1], lines=50_000).run.called
    ours = filter(is_ours, called)
    return any(code.co_filename in SEARCHES or code.co_name == exercise.name for code in ours)


if __name__ == "__main__":
    status = BROKEN
    try:
        worker = Worker(Path(sys.argv.pop()))
        try:
            worker.mark_program() if worker.job["is_program"] else worker.mark_notebook()
            worker.tell(step="")
            status = 0
        except Exception as error:
            worker.tell(broken=f"{error}" or repr(error))
    finally:
        os._exit(status)  # Threads that the notebook started would keep it alive.
