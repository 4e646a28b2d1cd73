"""What a learner's work did on one case. It holds plain data, and no code."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..running.errors import stop_reason
from ..running.guard import Run
from .cases import Case, File
from .copying import is_equal
from .plain import EXACT, Other, Tolerance, plain, written_size
from .scenario import Playing, Question

MAX_WRITTEN = 1_000_000  # items and characters, in one value
MAX_MESSAGE = 1500  # characters, from the end of an error's


@dataclass(frozen=True)
class Raised:
    """An error that ended a run. Two are equal if they have one name."""

    name: str
    message: str = field(default="", compare=False)
    bases: Sequence[str] = field(default=(), compare=False)  # the names of its classes
    stop: str = field(default="", compare=False)  # why the run was stopped, if it was

    def __repr__(self) -> str:
        return "is stopped" if self.stop else f"raises {self.name}"


@dataclass(frozen=True)
class Observation:
    """What was returned, printed, changed or raised, and what was counted."""

    returned: Any = None
    printed: str = ""
    own_printed: str = ""  # without what other exercises printed when it called them
    stderr: str = ""
    raised: Raised | None = None
    changed: Mapping[int, Any] = field(default_factory=dict)  # arguments, by their places
    counts: Mapping[str, float] = field(default_factory=dict)  # by the names of rules
    asked: Sequence[Question] = ()
    files: Mapping[str, str] = field(default_factory=dict)  # that it wrote


def observed(run: Run, case: Case, given: Sequence[Any], within: Tolerance = EXACT) -> Observation:
    """A call that was `given` a copy of the case's values, as plain data."""
    if case.scenario:
        return played(run, given[0], within)
    pairs = enumerate(zip(case.values, given, strict=True))
    changed = {i: new for i, (old, new) in pairs if not isinstance(old, File) and differs(old, new)}
    return Observation(
        returned=None if run.error else as_data(run.value, within),
        printed=run.output,
        own_printed=run.own_output,
        raised=raised_in(run),
        changed={place: as_data(value, within) for place, value in changed.items()},
    )


def played(run: Run, playing: Playing, within: Tolerance) -> Observation:
    """What the last step of a scenario did."""
    since = playing.since
    return Observation(
        returned=None if run.error else as_data(run.value, within),
        printed=run.output[since:],
        raised=raised_in(run),
        asked=[Question(*(at - since for at in vars(each).values())) for each in playing.asked],
        files=playing.written,
    )


def as_data(value: Any, tolerance: Tolerance) -> Any:
    data = plain(value, {}, tolerance)
    is_huge = written_size(data, {}) > MAX_WRITTEN
    return Other(f"<a huge {type(value).__name__}>") if is_huge else data


def raised_in(run: Run) -> Raised | None:
    if not run.error:
        return None
    names = [each.__name__ for each in type(run.error).__mro__]
    # `str` could run the learner's code, and it is no longer under limits.
    texts = [each for each in run.error.args if type(each) is str]
    is_refused_exit = stop_reason(run) == "exit" and not isinstance(run.error, SystemExit)
    message = "".join(texts[is_refused_exit:][-1:])
    return Raised(names[0], message[-MAX_MESSAGE:], names, stop_reason(run) or "")


def differs(old: Any, new: Any) -> bool:
    """Whether an argument has been changed. One that cannot be compared has not."""
    if is_equal(old, new):
        return False
    before = plain(old, {})
    if before == plain(old, {}):  # It is plain data all through.
        return not before == plain(new, {})  # noqa: SIM201 (`!=` would compare labels as text)
    with suppress(Exception):
        if hasattr(old, "equals"):  # as a table of pandas does
            return not old.equals(new)
        if hasattr(old, "tobytes"):  # an array that is too large to be plain data
            return bool(old.tobytes() != new.tobytes())
        return bool(old != new) and old == copy.deepcopy(old)
    return False
