"""How a blamed line bears on a failure. With two mistakes, a failure may be all the other's."""

from contextlib import suppress
from typing import NamedTuple

from ..judging.mistakes import Sign
from ..judging.trial import Trial, attempt
from ..kinds.recorded import NotRecorded
from ..observing.cases import Case, Function
from ..running.browser import memory_used
from ..running.errors import LOOPS, stop_reason
from .repair.blamed_line import BlamedLine
from .repair.scoring import IN_A_SURVEY, SECONDS, SLOWER

MAX_RETRIED = 20  # failures


class Bearing(NamedTuple):
    """What a line has to do with one failure. The greater makes the better case to show."""

    changes: bool  # Mending the line changes what happens.
    reaches: bool  # The call ran the line.
    cures: bool  # Mending the line is all that the case needs.


FULL = Bearing(changes=True, reaches=True, cures=True)


def bearing(blame: BlamedLine | None, trial: Trial) -> Bearing:
    """With no line, any failure is as good as another."""
    if not blame:
        return FULL
    if not blame.partly_mended:
        return FULL._replace(reaches=reaches(blame, trial))
    after = retried(blame.partly_mended, trial)
    return Bearing(outcome(after) != outcome(trial), reaches(blame, trial), not after.fails)


def most_borne_on(blame: BlamedLine | None, failed: list[Trial]) -> Trial:
    """The first of the failures that the line has most to do with."""
    bearings = []
    for trial in failed:
        bearings.append(bearing(blame, trial))
        if bearings[-1] == FULL:
            break
    return failed[bearings.index(max(bearings))]


def ends(blame: BlamedLine | None, failed: list[Trial], sign: Sign) -> bool:
    """Whether mending the line ends the sign of a mistake, in some failure that shows it."""
    if not blame or not blame.partly_mended:
        return True
    with suppress(NotRecorded):  # A sign may try a case of its own making.
        after = (retried(blame.partly_mended, trial) for trial in failed if sign(trial))
        return any(not trial.fails or not sign(trial) for trial in after)
    return False


def has_anothers_type(blame: BlamedLine | None, shown: Trial, failed: list[Trial]) -> bool:
    """Whether a result's wrong type is another line's doing, and outlasts a mend of this one."""
    wrong = type(shown.got)
    if not blame or not blame.partly_mended or shown.error or wrong is type(shown.expected):
        return False
    alike = [trial for trial in failed if type(trial.got) is wrong]
    after = (retried(blame.partly_mended, trial) for trial in alike[:MAX_RETRIED])
    return any(type(trial.got) is wrong is not type(trial.expected) for trial in after)


def ends_the_state(blame: BlamedLine, earlier: Case, trial: Trial) -> bool:
    """Whether, once the line is mended, an earlier call no longer changes this one's result."""
    if not blame.partly_mended:
        return True
    alone = outcome(retried(blame.partly_mended, trial))
    attempt(trial.exercise, blame.partly_mended, earlier, lines=IN_A_SURVEY, seconds=SECONDS)
    return outcome(retried(blame.partly_mended, trial)) == alone


def reaches(blame: BlamedLine, trial: Trial) -> bool:
    code = blame.where.code
    return not code or code.co_firstlineno + blame.edit.line - 1 in trial.run.called.get(code, ())


def retried(mended: Function, trial: Trial) -> Trial:
    """The trial's case, given to other code."""
    lines = IN_A_SURVEY + (0 if trial.run.error else SLOWER * trial.run.lines)
    limits = {"lines": lines, "seconds": SECONDS, "since": memory_used()}
    return attempt(trial.exercise, mended, trial.case, trial.expected, **limits)


def outcome(trial: Trial) -> object:
    """What a learner is shown of a call."""
    if stop_reason(trial.run) in LOOPS:
        return LOOPS
    return trial.got, trial.error and trial.error.message, trial.changed, trial.broken
