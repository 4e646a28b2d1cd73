"""What ended a call, and at which of the learner's lines."""

import ast
import reprlib
import traceback
from pathlib import Path
from types import CodeType, FrameType

from ..files.scratch import unscratched
from .guard import MAX_PRINTED, Run, Stop
from .kit import is_learner_code
from .source import cell_of, definition

STOPS = {
    "endless": "It never finishes, so it was stopped. What is meant to end this loop, and does "
    "the loop change it?",
    "printing": "It prints without end, so it was stopped. What is meant to end this loop?",
    "memory": "It was stopped before it filled the memory. Look for something that grows without "
    "end, or that is far bigger than it needs to be.",
    "recursion": "It calls itself without end, so it was stopped. When should it not call itself?",
    "input": "It waits for the keyboard. Everything it needs arrives in its parameters, so "
    "take out input(), or whatever else reads from it.",
    "debugger": "It starts the debugger, which would wait for your commands. Take that call out "
    "before you check it.",
    "exit": "It tries to end Python itself. To leave a function, use return in place of exit().",
}
STOPPING_ERRORS: dict[type, str] = {
    SystemExit: "exit",
    RecursionError: "recursion",
    MemoryError: "memory",
}
NOT_TRIED = "Not tried yet:"
LOOPS = ("endless", "printing", "memory", "recursion")


class Brief(reprlib.Repr):
    """Values cut short. Python refuses to print a number of thousands of digits."""

    def repr_int(self, x: int, level: int) -> str:
        return super().repr_int(x, level) if x.bit_length() < 10_000 else "<a huge number>"


BRIEF = Brief()
BRIEF.maxstring = BRIEF.maxother = 60
BRIEF.maxlist = 8


def stop_reason(run: Run) -> str | None:
    """Which of STOPS ended the call, if any did."""
    if isinstance(run.error, Stop):
        flood = len(run.output) >= MAX_PRINTED and run.error.args == ("endless",)
        return "printing" if flood else str(run.error.args[0])
    return STOPPING_ERRORS.get(type(run.error))


def learner_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """The learner's own frames that `error` passed through, outermost first, with their lines."""
    passed = traceback.walk_tb(error.__traceback__)
    return [(f, n or f.f_code.co_firstlineno) for f, n in passed if is_learner_code(f.f_code)]


def fault(run: Run) -> tuple[FrameType, int] | None:
    """The learner's frame and line at which the call crashed, or at which its endless loop is."""
    frames = learner_frames(run.error) if run.error else []
    reason = stop_reason(run)
    if reason == "recursion":  # The last frame had only just begun; the one before made the call.
        frames = frames[:-1] or frames
    elif frames and reason in LOOPS:
        return endless_loop(run, frames)
    return frames[-1] if frames else None


def function_name(code: CodeType) -> str:
    """The function that `code` is, or that it lies in if it is a comprehension or a lambda."""
    if not code.co_name.startswith("<") or code.co_name == "<module>":
        return code.co_name
    parts = code.co_qualname.split(".")
    if named := [part for part in parts if not part.startswith("<")]:
        return named[-1]
    whole = definition(code)  # as in `name = lambda`
    return whole.name if whole else parts[0]


def called_from(frame: FrameType, error: BaseException) -> list[str]:
    """Which of the learner's other functions led to this frame's."""
    own = function_name(frame.f_code)
    names = [function_name(each.f_code) for each, _ in learner_frames(error)]
    callers = names[: names.index(own)]
    return [f"That line is in {own}, which {callers[-1]} calls."] if callers else []


def not_tried(run: Run) -> str:
    """The message for work that is still as it was handed out."""
    said = run.error.args[0] if run.error and run.error.args else ""
    if isinstance(said, str) and said.startswith(NOT_TRIED):
        return said
    return to_write(traceback.extract_tb(run.error.__traceback__ if run.error else None)[-1].name)


def to_write(name: str) -> str:
    return f"{NOT_TRIED} write {name}, take out its raise NotImplementedError, and run it."


def describe(error: BaseException) -> str:
    """The error's name and the start of its message."""
    if isinstance(error, Stop):
        return STOPS[error.args[0]]
    return unscratched(traceback.format_exception_only(error)[-1].strip())[:300]


def place(frame: FrameType, number: int) -> str:
    """One line of the learner's code, and where it is."""
    lines, shift = cell_of(frame.f_code)
    source = "".join(lines[number - 1 : number]).strip()
    name = function_name(frame.f_code)
    if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__":
        name = Path(frame.f_globals.get("__file__", "this cell")).name
    where = f"In {name}, line {number + shift}"
    return f"{where}:\n    {source}" if source else f"{where}."


def nodes(frame: FrameType) -> list[ast.stmt | ast.expr]:
    """The parsed source of the cell or file that `frame` runs, outermost parts first."""
    try:
        tree = ast.parse("".join(cell_of(frame.f_code)[0]))
    except SyntaxError:
        return []
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt | ast.expr)]


def endless_loop(run: Run, frames: list[tuple[FrameType, int]]) -> tuple[FrameType, int]:
    """The smallest loop that holds all that the outermost busy function ran in the second half."""
    for frame, number in frames:
        if busy := [n for n, at in run.called[frame.f_code].items() if n and 2 * at > run.lines]:
            for node in reversed(nodes(frame)):
                if isinstance(node, ast.While | ast.For) and node.lineno <= min(busy):
                    if max(*busy, number) <= (node.end_lineno or 0):
                        return frame, node.lineno
    return frames[-1]
