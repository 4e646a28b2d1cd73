"""Check a whole program. It is one more function under test, whose result is its output."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from ..judging.exercise import Function, Mistake, Raised, Sign, Trial
from ..judging.form import Form
from ..judging.program import Check, Invoke, Program
from ..judging.trial import outcome
from ..observing.cases import Case, File
from ..running.browser import IN_BROWSER
from ..running.guard import Run
from ..running.java import Unbuilt
from ..running.programs import MAX_SECONDS, Ran, built, ran, side_by_side
from ..running.without import REFUSED, environment_without
from .diagnosis import FORMAT, TEXTS, Diagnosis, diagnose
from .feedback import Feedback
from .function import shrink
from .several import has_answers, lines_of, one_of_several
from .texts import output_difference

MAX_STOPS = 3  # runs
MAX_SHRINKS = 40
ERROR_LINES = 8
MAX_ERROR = 1500  # characters
PROFILED = 5  # times as long may a run take, when each of its calls is looked at
BORROWED = "comes from the kit"
PROMPT = re.compile(r"^(\(Pdb\)|ipdb>) ", re.M)


def is_debugged(trial: Trial) -> bool:
    """A debugger's prompt is in its output."""
    return bool(PROMPT.search(trial.run.output))


class Crash(Exception):
    """The program crashed, or was stopped."""


def check_program(program: Program, given: Path | Sequence[str]) -> list[Feedback]:
    """A verdict for each named check, on a Python or Java file, or on any command."""
    # A file's name may have to be one value on standard input, so it can hold no space.
    home = "." if " " in tempfile.gettempdir() else None
    with tempfile.TemporaryDirectory(prefix="labtutor-", dir=home) as folder:
        scratch = Path(os.path.relpath(folder) if home else folder)
        try:
            command = built(given, scratch.resolve()) if isinstance(given, Path) else given
        except Unbuilt as error:
            return none_run(program, *error.args)
        if isinstance(given, Path):
            given = ["python" if given.suffix.lower() == ".py" else "java", str(given)]
        runs = Runs(program, command, given, scratch)
        if runs.is_borrowed():
            return none_run(program, BORROWED, TEXTS["programs"][BORROWED])
        return apart_from_a_convention(runs)


def apart_from_a_convention(runs: "Runs") -> list[Feedback]:
    """A program that keeps another convention, such as counting from 0, is judged by its own.

    That then costs one check, which any other slip of form shares.
    """
    found = runs.verdicts()
    exercise = runs.program.exercise
    for mistake in (each for each in exercise.mistakes if each._is_of_form):
        if mistake.like and runs.fits_better(mistake.like):
            theirs = replace(exercise, answer=mistake.like, mistakes=[])
            program = replace(runs.program, exercise=theirs)
            judged = replace(runs, program=program, form=None).verdicts()
            right = (i for i, each in enumerate(judged) if each or each.mistake == FORMAT.name)
            gained = [i for i in right if not found[i]]
            if gained:
                judged[gained[0]] = runs.on_convention(judged[gained[0]].name, mistake)
                return judged
    return found


def none_run(program: Program, why: str, error: str) -> list[Feedback]:
    return [Feedback(name, False, why, error=error) for name in program.checks]


@dataclass
class Runs:
    """The runs of one program, each made once."""

    program: Program
    command: Sequence[str]
    typed: Sequence[str]  # the same command, as its user would give it
    scratch: Path
    done: dict[object, Ran] = field(default_factory=dict)
    form: Form | None = None  # if it has a slip of form, which trials then leave out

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

    def is_borrowed(self) -> bool:
        """Whether it prints something else once it cannot call the kit's answer."""
        subject = self.program.exercise.subject
        solvers = [*subject.solvers, *self.program.solvers]
        if IN_BROWSER or not solvers:
            return False
        check = next(iter(self.program.checks.values()))
        usual = self.run(check.invoke, check.cases[0])
        if usual.stopped or not usual.output:
            return False
        env = environment_without(solvers, subject.answers, self.program.parts, self.scratch)
        arguments, typed = self.started(check.invoke, check.cases[0], self.scratch)
        alone = ran([*self.command, *arguments], typed, PROFILED * MAX_SECONDS, env)
        return REFUSED in alone.errors and alone.output.strip() != usual.output.strip()

    def trial(self, invoke: Invoke, case: Case) -> Trial:
        """A run, apart from any slip of form."""
        trial = self.as_printed(invoke, case)
        return replace(trial, got=self.form.tidied(trial).text) if self.form else trial

    def as_printed(self, invoke: Invoke, case: Case) -> Trial:
        exercise = self.program.exercise
        did = self.run(invoke, case.values)
        stopped = f"{did.errors.rstrip()}\nIt {did.stopped}.".lstrip()  # They may name its loop.
        error = Crash(stopped if did.stopped else did.errors or did.output)
        before = did.output if did.crashed and not did.stopped else None
        run = Run(before, error if did.stopped or did.crashed else None, did.output + did.errors)
        expected = outcome(exercise, exercise.answer, case)
        got = Raised(Crash) if run.error else did.output
        again = partial(self.trial, invoke)
        return Trial(exercise, print, case, expected, got, run, False, again)

    def finished(self, check: Check) -> list[Case]:
        """Run a check's cases, smallest first, until the program has to be stopped."""
        cases = self.program.exercise._in_order(check.cases)
        for number, case in enumerate(cases, 1):
            if sum(bool(did.stopped) for did in list(self.done.values())) >= MAX_STOPS:
                return []
            if self.run(check.invoke, case.values).stopped:
                return cases[:number]
        return cases

    def verdicts(self) -> list[Feedback]:
        checks = self.program.checks
        cases = dict(zip(checks, side_by_side(self.finished, checks.values()), strict=True))
        trials = {k: [self.as_printed(checks[k].invoke, c) for c in cases[k]] for k in checks}
        exact = {name: trials[name] for name, check in checks.items() if not check.rule}
        ways = {check.invoke for check in checks.values()}
        form = Form(self.started_by(way, exact) for way in ways)
        slips = {name: first_slip(form, own) for name, own in exact.items()}
        if any(slips.values()):
            self.form = form
            trials |= {k: [self.trial(checks[k].invoke, c) for c in cases[k]] for k in exact}
        found: list[Feedback] = []
        for name in checks:
            # Runs take time, so only the first failure is looked into.
            found.append(self.verdict(name, trials, not any(each.call for each in found)))
        for at, verdict in enumerate(found):
            if verdict and (slip := slips.get(verdict.name)):
                found[at] = self.on_form(verdict.name, form, slip, exact)
                break
        return found

    def trials_of(self, check: Check) -> list[Trial]:
        return [self.trial(check.invoke, case) for case in self.finished(check)]

    def fits_better(self, wrong: Function) -> bool:
        """Whether more of its lines are this wrong answer's than are the right one's."""
        exact = (check for check in self.program.checks.values() if not check.rule)
        lead = 0
        for trial in chain(*map(self.trials_of, exact)):
            printed = lines_of(trial.got, trial)
            theirs = outcome(trial.exercise, wrong, trial.case)
            lead += (printed & lines_of(theirs, trial)).total()
            lead -= (printed & lines_of(trial.expected, trial)).total()
        return lead > 0

    def on_convention(self, name: str, mistake: Mistake) -> Feedback:
        """The verdict on the one check to which another convention is charged."""
        check = self.program.checks[name]
        trial = next(each for each in self.trials_of(check) if each.fails)
        return Feedback(
            name,
            False,
            mistake.name,
            advice=f"{mistake.advice} {TEXTS['form']['cost']}",
            call=self.to_repeat(check.invoke, trial.case),
            difference=first_difference(trial),
        )

    def started_by(self, invoke: Invoke, trials: Mapping[str, list[Trial]]) -> list[Trial]:
        """The trials of the checks that start the program in this way, and want exact output."""
        checks = self.program.checks
        names = [name for name in trials if checks[name].invoke is invoke and not checks[name].rule]
        return [trial for name in names for trial in trials[name]]

    def verdict(self, name: str, trials: Mapping[str, list[Trial]], in_full: bool) -> Feedback:
        check = self.program.checks[name]
        trial = next((trial for trial in trials[name] if trial.fails), None)
        verdict = Feedback(name, bool(trials[name]) and not trial, tried=bool(trials[name]))
        if not trial:
            return verdict
        if in_full:
            trial, mistake = self.explained(check, trial, self.started_by(check.invoke, trials))
            verdict = replace(verdict, call=self.to_repeat(check.invoke, trial.case))
            if mistake:
                verdict = replace(verdict, mistake=mistake.name, advice=mistake.advice)
        if error := last_words(trial):
            return replace(verdict, error=error)
        if check.rule:
            rule = f"{check.rule}\nIt printed: {trial.run.output[:200]!r}"
            return replace(verdict, difference=rule)
        aside = "With its form put right:\n" if self.form else ""
        return replace(verdict, difference=aside + first_difference(trial))

    def on_form(
        self, name: str, form: Form, slip: Trial, printed: Mapping[str, list[Trial]]
    ) -> Feedback:
        """The verdict on the one check to which every slip of form is charged."""
        invoke = self.program.checks[name].invoke
        trials = [trial for own in printed.values() for trial in own]
        habits = [form.tidied(trial).slips for trial in trials if first_slip(form, [trial])]
        said = " ".join(TEXTS["form"][each] for each in dict.fromkeys(chain(*habits)))
        mistake = replace(
            FORMAT, advice=" ".join([TEXTS["form"]["says"], said, TEXTS["form"]["cost"]])
        )
        if slip.run.error:
            mistake = replace(mistake, name="crashes at the end")
        if is_debugged(slip):
            mistake = for_programs("debugger left in")
        try_case = partial(self.as_printed, invoke)
        slip = shrink(slip, try_case, lambda trial: first_slip(form, [trial]), MAX_SHRINKS)
        return Feedback(
            name,
            False,
            mistake.name,
            advice=mistake.advice,
            call=self.to_repeat(invoke, slip.case),
            error=last_words(slip),
            difference="" if slip.run.error else first_difference(slip),
        )

    def explained(
        self, check: Check, trial: Trial, alike: list[Trial]
    ) -> tuple[Trial, Mistake | None]:
        """The smallest failure, and the mistake that all the runs `alike` show."""
        invoke = check.invoke
        mistake = None
        kind = type(trial.got)
        if self.run(invoke, trial.case.values).stopped:
            return trial, None

        def swapped(*values: Any) -> tuple[list[str], str]:
            return invoke(*values[::-1])

        def shows_it(trial: Trial) -> bool:
            return type(trial.got) is kind

        sign: Sign = shows_it
        if is_debugged(trial):
            mistake = for_programs("debugger left in")
            sign = is_debugged
        elif turned := self.if_swapped(swapped, alike):
            mistake = turned
        elif self.program.blames_the_file(trial) and not has_answers(trial):
            mistake = for_programs("error reported as a missing file")
            sign = self.program.blames_the_file
        elif not check.rule:
            mistake, sign = diagnose(alike, failed := [each for each in alike if each.fails])
            if not mistake:
                mistake, sign = one_of_several(alike, failed) or Diagnosis(None, sign)
            trial = next(filter(sign, [trial, *failed]))
        return shrink(trial, partial(self.trial, invoke), sign, MAX_SHRINKS), mistake

    def if_swapped(self, swapped: Invoke, trials: list[Trial]) -> Mistake | None:
        """The mistake of a program that wants its files the other way round."""
        if not self.program.files[1:] or any(map(has_answers, trials)):
            return None
        turned = []
        for trial in trials:
            turned.append(self.trial(swapped, trial.case))
            if self.run(swapped, trial.case.values).stopped:
                return None
        name = "arguments in the wrong order"
        if not any(trial.fails for trial in turned):
            return for_programs(name)
        has_some = any(map(has_answers, turned))
        return Mistake(name, TEXTS["programs"][f"{name}, and more"]) if has_some else None

    def to_repeat(self, invoke: Invoke, case: Case) -> str:
        """The input, and a command that gives it again. Its files stay in a temporary folder."""
        folder = Path(tempfile.mkdtemp(prefix="labtutor-"))
        arguments, typed = self.started(invoke, case.values, folder)
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        (folder / "input.txt").write_bytes(typed.encode())
        feed = join(["type" if os.name == "nt" else "cat", str(folder / "input.txt")])
        texts = (value for value in case.values if isinstance(value, File))
        parts = dict(zip(self.program.files, texts, strict=True)) | {"Standard input": typed}
        parts["To repeat it"] = f"{feed} | {join([*self.typed, *arguments])}"
        if IN_BROWSER:  # It has no terminal.
            given = [*map(repr, arguments), *([f"typed={typed!r}"] if typed else [])]
            parts["To repeat it"] = f"lesson.run({', '.join(given)})"
        shown = (f"{name}:\n{text}".splitlines() for name, text in parts.items() if text.strip())
        return "\n".join("\n    ".join(lines) for lines in shown)


def last_words(trial: Trial) -> str:
    """The end of its error, if it has one."""
    return "\n".join(str(trial.run.error or "").splitlines()[-ERROR_LINES:])[-MAX_ERROR:]


def first_slip(form: Form, trials: list[Trial]) -> Trial | None:
    """A run that is wrong only in its form."""
    wrong = (trial for trial in trials if trial.fails)
    return next((trial for trial in wrong if form.tidied(trial).text == trial.expected), None)


def for_programs(name: str) -> Mistake:
    return Mistake(name, TEXTS["programs"][name])


def first_difference(trial: Trial) -> str:
    """The first line of output that is wrong, with its spaces made visible."""
    return output_difference(trial.expected, trial.got)
