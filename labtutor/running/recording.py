"""Record a call: each of the learner's lines, with the variables and the output at that moment."""

import ast
import dis
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .errors import fault
from .guard import MAX_LINES, MAX_SECONDS, Run, printed_so_far, run
from .kit import is_learner_code
from .snapshot import snapshot
from .source import cell_of, definition

MAX_STEPS = 2000  # that are kept; and as many events
FROM_BLAMED = 200  # steps that are kept from the blamed line on, however late it is reached
MAX_PLACES = 6
SECONDS = 2 * MAX_SECONDS  # The snapshots are taken in the call's own time.
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class Place(NamedTuple):
    """A line of a function, as Python numbers it."""

    code: CodeType
    line: int


@dataclass(frozen=True)
class Blame:
    """What a check points to: a line of the function `name`, or else the table `name`."""

    name: str
    line: int  # as the editor numbers it
    is_table: bool = False

    def lines_in(self, code: CodeType) -> set[int | None]:
        """The lines of `code` at which a replay should open."""
        if self.is_table:
            reads = (each for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
            return {at.positions.lineno for at in reads if at.argval == self.name and at.positions}
        own = definition(code)
        if self.name not in (code.co_name, own and own.name):
            return set()
        source, shift = cell_of(code)
        line = self.line - shift
        if "".join(source[line - 1 : line]).lstrip().startswith("def "):
            return set()  # A call begins after its `def`.
        if line in (number for _, _, number in code.co_lines()):
            return {line}
        return {*statement_round(line, "".join(source))}  # as in a list that takes several lines


def statement_round(line: int, source: str) -> range:
    """The lines of the simple statement that has this line, if one has."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Return):
                if line in (lines := range(node.lineno, (node.end_lineno or 0) + 1)):
                    return lines
    return range(0)


@dataclass(frozen=True)
class Step:
    """A line that is about to run, or that has run as far as an event."""

    number: int  # counted from 1, with those that were not kept
    call: int  # the same for all the steps of one call of one function
    places: list[Place]  # the line, then the line that called it, and so on
    variables: dict[str, str]
    printed: int  # bytes so far
    event: Any = None  # something that the subject follows


@dataclass(frozen=True)
class Recording:
    """What one call did, step by step."""

    run: Run
    steps: list[Step]
    events: list[Step]  # the steps that have one. They may go on after `steps` is cut.
    end: Step | None  # how things were left, if any of the learner's lines ran
    blamed: Step | None  # the first on the blamed line
    skips_blamed: bool  # The blamed line is a statement of a function that ran, yet it did not run.
    has_all_events: bool
    ending: str = ""  # what was returned, or the error, in words

    @property
    def is_unwritten(self) -> bool:
        return isinstance(self.run.error, NotImplementedError)


class Recorder:
    """Records one call. A subject's own arguments may `note` events while it runs."""

    def __init__(self, blame: Blame | None = None) -> None:
        self.blame = blame
        self.steps: list[Step] = []
        self.events: list[Step] = []
        self.count = 0  # of steps, kept or not
        self.noted = 0  # events, kept or not
        self.blamed_number = 0
        self.line_is_new = False  # Its first event shares its step.
        self.is_running = False
        self.calls: dict[FrameType, int] = {}  # those under way at the latest snapshot
        self.outermost: FrameType | None = None
        self.blamed_lines: dict[int, set[int | None]] = {}  # by id, since code is slow to hash

    def record(
        self, function: Callable[..., Any], args: Sequence[Any], lines: int = MAX_LINES
    ) -> Recording:
        """Call `function(*args)` under the usual limits."""
        self.is_running = True
        result = run(function, args, lines=lines, seconds=SECONDS, spy=self.on_line)
        self.is_running = False
        blamed = next((step for step in self.steps if step.number == self.blamed_number), None)
        return Recording(
            result,
            self.steps,
            self.events,
            end=self.end_of(result),
            blamed=blamed,
            skips_blamed=not blamed and any(self.blamed_lines.values()),
            has_all_events=self.noted <= MAX_STEPS,
        )

    def on_line(self, frame: FrameType) -> None:
        if is_made_by_python(frame):
            return
        self.count += 1
        self.line_is_new = True
        if self.blame and not self.blamed_number:
            code = frame.f_code
            if id(code) not in self.blamed_lines:
                self.blamed_lines[id(code)] = self.blame.lines_in(code)
            if frame.f_lineno in self.blamed_lines[id(code)]:
                self.blamed_number = self.count
                del self.steps[MAX_STEPS - FROM_BLAMED :]
        if len(self.steps) < MAX_STEPS:
            self.steps.append(self.step_at(frame))

    def note(self, event: Any) -> None:
        """Something has happened on the present line, or in a library's function that it called."""
        if not self.is_running:
            return
        self.noted += 1
        if not self.line_is_new:
            self.count += 1
        self.line_is_new = False
        if self.steps and self.steps[-1].number == self.count:
            self.steps.pop()
        if len(self.steps) < MAX_STEPS or self.noted <= MAX_STEPS:
            step = self.step_at(sys._getframe(), event)
            if len(self.steps) < MAX_STEPS:
                self.steps.append(step)
            if self.noted <= MAX_STEPS:
                self.events.append(step)

    def step_at(self, frame: FrameType, event: Any = None) -> Step:
        stack = learner_stack(frame)
        if not stack:
            return Step(self.count, 0, [], {}, len(printed_so_far()), event)
        # A comprehension may have a frame of its own, which counts as part of its function's.
        named = [each for each in stack if each.f_code.co_name not in COMPREHENSIONS] or stack
        own = stack[: stack.index(named[0]) + 1]
        self.outermost = named[-1]
        self.calls = {each: self.calls.get(each, self.count) for each in named}
        places = [Place(each.f_code, line_of(each)) for each in named[:MAX_PLACES]]
        places[0] = Place(named[0].f_code, line_of(stack[0]))
        variables = snapshot(reversed(own))
        return Step(
            self.count, self.calls[named[0]], places, variables, len(printed_so_far()), event
        )

    def end_of(self, result: Run) -> Step | None:
        """The line at which the call returned or was stopped, with the variables that it left."""
        if not self.outermost:
            return None
        found = fault(result)
        frame, line = found or (self.outermost, line_of(self.outermost))
        places = [Place(frame.f_code, line)]
        call = self.calls.get(frame, 0)
        end = Step(self.count + 1, call, places, snapshot([frame]), len(result.output.encode()))
        latest = self.steps[-1]
        is_there = latest.places and latest.places[0].line == line
        if found and is_there and latest.number == self.count:
            # Only that step still has the callers, and a comprehension's own variables.
            variables = latest.variables | end.variables
            return replace(latest, number=end.number, variables=variables, printed=end.printed)
        return end


def is_made_by_python(frame: FrameType) -> bool:
    """Whether it runs a method that Python wrote for a dataclass or a named tuple."""
    code = frame.f_code
    if code.co_filename != "<string>":
        return False
    return code.co_name.startswith("__") or code.co_varnames[:1] == ("_cls",)


def line_of(frame: FrameType) -> int:
    return frame.f_lineno or frame.f_code.co_firstlineno


def learner_stack(frame: FrameType | None) -> list[FrameType]:
    """The learner's frames inside the recorded call, innermost first."""
    frames = []
    while frame and frame.f_code is not Recorder.record.__code__:
        if is_learner_code(frame.f_code) and not is_made_by_python(frame):
            frames.append(frame)
        frame = frame.f_back
    return frames
