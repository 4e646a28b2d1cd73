"""Judge a whole program. However many its format errors are, together they cost one check."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ..kinds.kind import Workspace
from ..kinds.program import Command, Start
from ..observing.cases import Case, Function
from ..running.browser import IN_BROWSER
from ..running.host import Host
from ..running.java import Unbuilt
from ..running.programs import MAX_SECONDS, ran, side_by_side
from ..running.without import REFUSED, environment_without
from .exercise import Exercise
from .formats import Format
from .mistakes import Mistake
from .program import Check, Program
from .trial import Trial, attempt

MAX_STOPS = 3  # runs
PROFILED = 5  # times as long may a run take, when each of its calls is looked at
BORROWED = "comes from the kit"

Trials = Mapping[str, list[Trial]]  # by check


class Runs:
    """A program's trials on every check, against one answer."""

    def __init__(self, program: Program, exercise: Exercise, command: Command) -> None:
        self.checks = program.checks
        self.exercise = exercise
        self.command = command
        cases = dict(
            zip(
                self.checks, side_by_side(self.run, self.checks.values(), command.host), strict=True
            )
        )
        self.printed = {
            name: [self.as_printed(check.start, case) for case in cases[name]]
            for name, check in self.checks.items()
        }
        self.exact = [name for name, check in self.checks.items() if not check.rule]
        starts = {check.start for check in self.checks.values()}
        self.format = Format(self.started_by(start, self.printed) for start in starts)
        self.misformatted = [name for name in self.exact if self.format_errors(self.printed[name])]
        self.trials = self.printed | {
            name: [*map(self.tidied, self.printed[name])] for name in self.exact
        }
        self.right = [name for name, own in self.trials.items() if all_pass(own)]

    def run(self, check: Check) -> list[Case]:
        """Run a check's cases, smallest first, until the program has to be stopped."""
        cases = self.exercise.as_cases(check.cases)
        for number, case in enumerate(cases, 1):
            if self.command.stops >= MAX_STOPS:
                return []
            if replace(self.command, start=check.start).run(case).stopped:
                return cases[:number]
        return cases

    def as_printed(self, start: Start, case: Case) -> Trial:
        return attempt(self.exercise, replace(self.command, start=start), case)

    def trial(self, start: Start, case: Case) -> Trial:
        """A run, apart from any format errors."""
        return self.tidied(self.as_printed(start, case))

    def tidied(self, trial: Trial) -> Trial:
        if not self.misformatted:
            return trial
        again = partial(self.trial, trial.work.start)
        return replace(trial, got=self.format.tidied(trial).text, again=again)

    def format_errors(self, trials: Iterable[Trial]) -> list[Trial]:
        """The runs that are wrong only in their format."""
        wrong = (trial for trial in trials if trial.fails)
        return [trial for trial in wrong if self.format.tidied(trial).text == trial.expected]

    def started_by(self, start: Start, trials: Trials) -> list[Trial]:
        """The trials of the checks that start the program in this way, and want exact output."""
        names = [name for name in self.exact if self.checks[name].start is start]
        return [trial for name in names for trial in trials[name]]

    def fits_better(self, wrong: Function) -> bool:
        """Whether more of its lines are this wrong answer's than are the right one's."""
        margin = 0
        for trial in (trial for name in self.exact for trial in self.trials[name]):
            printed = trial.lines_in(trial.got)
            theirs = self.exercise.contract.result_of(wrong, trial.case)
            margin += (printed & trial.lines_in(theirs)).total()
            margin -= (printed & trial.lines_in(trial.expected)).total()
        return margin > 0


def all_pass(trials: list[Trial]) -> bool:
    return bool(trials) and not any(trial.fails for trial in trials)


@dataclass(frozen=True)
class Convention:
    """Another way to report the right answers, such as counting from 0."""

    mistake: Mistake
    shown_by: Trial


@dataclass(frozen=True)
class ProgramVerdict:
    """Which checks a program passes."""

    runs: Runs
    charged: str = ""  # the check that pays for its format errors, or for its convention
    convention: Convention | None = None

    @property
    def passed(self) -> list[str]:
        return [name for name in self.runs.right if name != self.charged]

    @property
    def faulty(self) -> list[str]:
        """The checks that were run, and that fail for more than the charged one does."""
        return [name for name, own in self.runs.trials.items() if own and not all_pass(own)]


@contextmanager
def judged(program: Program, given: Path | Sequence[str], host: Host) -> Iterator[ProgramVerdict]:
    """The verdict on a source file or a command, which can be run again until the block ends.

    `Unbuilt` is raised if it does not compile, or if it hands its work to the kit.
    """
    temporary = host.temporary or tempfile.gettempdir()
    within = host.folder if " " in str(temporary) else temporary  # See `Host.name_for`.
    # A host that has folders of its own removes them. The program could replace one inside them.
    made = (
        nullcontext(within)
        if host.temporary
        else tempfile.TemporaryDirectory("", "labtutor-", within)
    )
    with made as folder:
        exercise = program.exercise
        found = exercise.kind.find(exercise.name, Workspace({}, given, Path(folder), host))
        command = replace(found, files=program.files)
        if is_borrowed(program, command):
            raise Unbuilt(BORROWED, "")
        yield verdict_on(program, command)


def verdict_on(program: Program, command: Command) -> ProgramVerdict:
    """A program that keeps another convention is judged by its own, and pays one check for that."""
    exercise = program.exercise
    runs = Runs(program, exercise, command)
    for mistake in (each for each in exercise.mistakes if each.is_convention):
        if mistake.like and runs.fits_better(mistake.like):
            own = Runs(program, replace(exercise, answer=mistake.like, mistakes=[]), command)
            for name in own.right:
                if failed := [trial for trial in runs.trials[name] if trial.fails]:
                    return ProgramVerdict(own, name, Convention(mistake, failed[0]))
    return ProgramVerdict(
        runs, next((name for name in runs.right if name in runs.misformatted), "")
    )


def is_borrowed(program: Program, command: Command) -> bool:
    """Whether it prints something else once it cannot call the kit's answer."""
    subject = program.exercise.subject
    solvers = [*subject.solvers, *program.solvers]
    if IN_BROWSER or not solvers:
        return False
    check = next(iter(program.checks.values()))
    (case,) = program.exercise.as_cases(check.cases[:1])
    command = replace(command, start=check.start)
    usual = command.run(case)
    if usual.stopped or not usual.output:
        return False
    env = environment_without(
        solvers, subject.answers, program.parts, command.new_folder(), command.host.env
    )
    arguments, typed = command.inputs(case, command.new_folder())
    alone = ran(
        [*command.words, *arguments], typed, replace(command.host, env=env), PROFILED * MAX_SECONDS
    )
    return REFUSED in alone.errors and alone.output.strip() != usual.output.strip()
