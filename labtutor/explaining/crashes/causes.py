"""Put an exception into a beginner's words: their own line, and the values that matter there."""

import io
import linecache
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ...running.errors import (
    STOPS,
    called_from,
    describe,
    fault,
    not_tried,
    place,
    stop_reason,
)
from ...running.guard import Run
from .calls import bad_call, endless_recursion, stopped_inside
from .contents import bad_value, by_its_message, missing_file, missing_import
from .crash import Cells, Crash, learners_steps
from .lookups import bad_index, missing_item, missing_key
from .names import missing_attribute, missing_name, unbound_variable
from .operations import division_by_zero, wrong_operand

Reader = Callable[[Crash], str]  # It gives "" unless the values bear its reading out.
READERS: dict[type, list[Reader]] = {
    NameError: [missing_name],
    UnboundLocalError: [unbound_variable],
    AttributeError: [missing_attribute],
    TypeError: [wrong_operand, by_its_message, bad_call],
    IndexError: [bad_index, by_its_message],
    KeyError: [missing_key],
    ValueError: [bad_value, missing_item, by_its_message],
    ZeroDivisionError: [division_by_zero],
    RecursionError: [endless_recursion],
    FileNotFoundError: [missing_file],
    IsADirectoryError: [by_its_message],
    ImportError: [missing_import],
    ModuleNotFoundError: [missing_import],
    RuntimeError: [by_its_message],
    EOFError: [by_its_message],
    io.UnsupportedOperation: [by_its_message],
}


def crash_in(run: Run, cells: Cells = Cells()) -> Crash | None:  # noqa: B008
    """The error that ended a run, if it passed through a line of the learner's."""
    found = fault(run)
    if not run.error or not found:
        return None
    step = [each for each in learners_steps(run.error) if each.tb_frame is found[0]][-1]
    return Crash(run.error, step, run.at_error.get(step.tb_frame, {}), cells)


def cause_of(crash: Crash) -> str:
    """Why it happened or, if that is not plain, what the line's variables held."""
    if type(crash.error.__context__) is FileNotFoundError and not crash.is_direct:
        crash = replace(crash, error=crash.error.__context__)  # A library has reworded it.
    found = (words_of(reader, crash) for reader in READERS.get(type(crash.error), ()))
    cause = next(filter(None, found), "")
    inside = "" if isinstance(crash.error, OSError) else words_of(stopped_inside, crash)
    return " ".join(filter(None, [inside, cause or crash.values_there()]))


def words_of(reader: Reader, crash: Crash) -> str:
    with suppress(Exception):  # Odd code may cost the explanation, but not the error itself.
        return reader(crash)
    return ""


def explain(run: Run, cells: Cells = Cells()) -> str:  # noqa: B008
    """What ended a call, where, and why."""
    error = run.error
    assert error is not None
    if isinstance(error, NotImplementedError):
        return not_tried(run)
    if isinstance(error, SyntaxError) and (lines := linecache.getlines(error.filename or "")):
        from ..syntax.faults import in_words  # It is slow to load, and seldom needed.

        return f"It stopped with {describe(error)}\n{in_words(''.join(lines))}".strip()
    reason = stop_reason(run)
    what = STOPS[reason] if reason else f"It stopped with {describe(error)}"
    if not (found := fault(run)):
        return what
    crash = None if reason else crash_in(run, cells)
    lines = [what, place(*found), cause_of(crash) if crash else "", *called_from(found[0], error)]
    return "\n".join(filter(None, lines))
