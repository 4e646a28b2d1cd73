"""Check a whole program. It is one more function under test, whose result is its output."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from ..running.guard import Run
from ..running.programs import Ran, Unbuilt, built, ran
from .arguments import Case, File
from .check import shrink
from .diagnosis import TEXTS, diagnose
from .exercise import Exercise, Mistake, Raised, Sign, Trial
from .trial import outcome
from .verdict import Verdict

MAX_STOPS, MAX_SHRINKS = 3, 40  # runs
MISSING = re.compile(
    r"(?i)no such file|(n't|not|unable to) (find|open)|file\b.*(not found|n[o']t exist|missing)"
)

Invoke = Callable[..., tuple[list[str], str]]  # a case's values, to arguments and standard input


class Check(NamedTuple):
    """One line of the report: how the program is started, and on what."""

    invoke: Invoke
    cases: Sequence[tuple[Any, ...]]
    rule: str = ""  # what is asked, if that is not one exact output


@dataclass(frozen=True)
class Program:
    """What an assignment asks of a program. `exercise` has the right output, and the mistakes."""

    exercise: Exercise
    checks: Mapping[str, Check]
    files: Sequence[str]  # a name for each file in a case


class Crash(Exception):
    """The program crashed, or was stopped."""


def check_program(program: Program, given: Path | Sequence[str]) -> list[Verdict]:
    """A verdict for each named check, on a Python or Java file, or on any command."""
    # A file's name may have to be one value on standard input, so it can hold no space.
    home = "." if " " in tempfile.gettempdir() else None
    with tempfile.TemporaryDirectory(prefix="wordsearch-", dir=home) as folder:
        scratch = Path(os.path.relpath(folder) if home else folder)
        try:
            command = built(given, scratch.resolve()) if isinstance(given, Path) else given
        except Unbuilt as error:
            failed = Verdict("", False, error.args[0], error=error.args[1])
            return [replace(failed, name=name) for name in program.checks]
        if isinstance(given, Path):
            given = ["python" if given.suffix.lower() == ".py" else "java", str(given)]
        return Runs(program, command, given, scratch).verdicts()


@dataclass
class Runs:
    """The runs of one program, each made once."""

    program: Program
    command: Sequence[str]
    typed: Sequence[str]  # the same command, as its user would give it
    scratch: Path
    done: dict[object, Ran] = field(default_factory=dict)

    def started(self, invoke: Invoke, values: Sequence[Any], folder: Path) -> tuple[list[str], str]:
        """The arguments and the input for a case, whose files are written in `folder`."""
        paths = (folder / name for name in self.program.files)
        given = [next(paths) if isinstance(value, File) else value for value in values]
        for path, value in zip(given, values, strict=True):
            if isinstance(value, File):
                path.write_bytes(value.encode())
        return invoke(*(str(each) if isinstance(each, Path) else each for each in given))

    def run(self, invoke: Invoke, values: Sequence[Any]) -> Ran:
        if (key := (invoke, repr(tuple(values)))) not in self.done:
            folder = self.scratch / Path(tempfile.mkdtemp(dir=self.scratch)).name
            arguments, typed = self.started(invoke, values, folder)
            self.done[key] = ran([*self.command, *arguments], typed)
        return self.done[key]

    def trial(self, invoke: Invoke, case: Case) -> Trial:
        exercise, did = self.program.exercise, self.run(invoke, case.values)
        error = Crash(f"It {did.stopped}." if did.stopped else did.errors or did.output)
        run = Run(None, error if did.stopped or did.crashed else None, did.output + did.errors)
        expected = outcome(exercise, exercise.answer, case)
        got, again = Raised(Crash) if run.error else did.output, partial(self.trial, invoke)
        return Trial(exercise, print, case, expected, got, run, False, again)

    def finished(self, check: Check) -> list[Case]:
        """Run a check's cases, smallest first, until the program has to be stopped."""
        cases = [Case.of(values, self.program.exercise.kinds) for values in check.cases]
        cases.sort(key=lambda case: case.size)
        for number, case in enumerate(cases, 1):
            if sum(bool(did.stopped) for did in list(self.done.values())) >= MAX_STOPS:
                return []
            if self.run(check.invoke, case.values).stopped:
                return cases[:number]
        return cases

    def verdicts(self) -> list[Verdict]:
        checks, found = self.program.checks, list[Verdict]()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            cases = dict(zip(checks, pool.map(self.finished, checks.values()), strict=True))
        trials = {k: [self.trial(checks[k].invoke, case) for case in cases[k]] for k in checks}
        for name, check in checks.items():
            trial = next((trial for trial in trials[name] if trial.fails), None)
            verdict = Verdict(name, bool(trials[name]) and not trial, tried=bool(trials[name]))
            if trial and not any(each.call for each in found):  # Runs take time, so only the first.
                alike = [k for k, c in checks.items() if c.invoke is check.invoke and not c.rule]
                trial, mistake = self.explained(check, trial, [t for k in alike for t in trials[k]])
                verdict = replace(verdict, call=self.to_repeat(check.invoke, trial.case))
                if mistake:
                    verdict = replace(verdict, mistake=mistake.name, advice=mistake.advice)
            if trial:
                error = "\n".join(str(trial.run.error or "").splitlines()[-8:])[-1500:]
                rule = f"{check.rule}\nIt printed: {trial.run.output[:200]!r}"
                wrong = "" if error else rule if check.rule else first_difference(trial)
                verdict = replace(verdict, error=error, difference=wrong)
            found.append(verdict)
        return found

    def explained(
        self, check: Check, trial: Trial, alike: list[Trial]
    ) -> tuple[Trial, Mistake | None]:
        """The smallest failure, and the mistake that all the runs `alike` show."""
        invoke, mistake, kind = check.invoke, None, type(trial.got)
        if self.run(invoke, trial.case.values).stopped:
            return trial, None

        def swapped(*values: Any) -> tuple[list[str], str]:
            return invoke(*values[::-1])

        def shows_it(trial: Trial) -> bool:
            return type(trial.got) is kind

        sign: Sign = shows_it
        if self.program.files[1:] and not any(self.trial(swapped, t.case).fails for t in alike):
            mistake = for_programs("arguments in the wrong order")
        elif blames_the_file(trial):
            mistake, sign = for_programs("error reported as a missing file"), blames_the_file
        elif not check.rule:
            mistake, sign = diagnose(alike, failed := [each for each in alike if each.fails])
            trial = next(filter(sign, [trial, *failed]))
        return shrink(trial, partial(self.trial, invoke), sign, MAX_SHRINKS), mistake

    def to_repeat(self, invoke: Invoke, case: Case) -> str:
        """The input, and a command that gives it again. Its files stay in a temporary folder."""
        folder = Path(tempfile.mkdtemp(prefix="wordsearch-"))
        arguments, typed = self.started(invoke, case.values, folder)
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        (folder / "input.txt").write_bytes(typed.encode())
        feed = join(["type" if os.name == "nt" else "cat", str(folder / "input.txt")])
        texts = (value for value in case.values if isinstance(value, File))
        parts = dict(zip(self.program.files, texts, strict=True)) | {"Standard input": typed}
        parts["To repeat it"] = f"{feed} | {join([*self.typed, *arguments])}"
        shown = (f"{name}:\n{text}".splitlines() for name, text in parts.items() if text.strip())
        return "\n".join("\n    ".join(lines) for lines in shown)


def for_programs(name: str) -> Mistake:
    return Mistake(name, TEXTS["programs"][name])


def blames_the_file(trial: Trial) -> bool:
    """It says, with no crash, that a file which is there is not."""
    said, crashed = trial.run.output, trial.run.error
    return bool(MISSING.search(said)) and not crashed and not re.search("size|rows", said, re.I)


def first_difference(trial: Trial) -> str:
    """The first line of output that is wrong, with its spaces made visible."""
    lines = zip_longest(trial.expected.splitlines(True), trial.got.splitlines(True))
    number, pair = next(((n, p) for n, p in enumerate(lines, 1) if p[0] != p[1]), (0, ()))
    seen = {ord(" "): "·", ord("\n"): "↵", ord("\t"): "→"}
    expected, got = (line[:200].translate(seen) if line else "(nothing more)" for line in pair)
    heading = f"Line {number} of the output differs (· is a space, ↵ a line end):"
    return f"{heading}\n    expected  {expected}\n    yours     {got}"
