"""Make a failing case smaller."""

from collections.abc import Callable
from itertools import islice

from ..judging.mistakes import Sign
from ..judging.trial import Trial
from ..observing.cases import Case
from ..observing.observation import Raised
from ..running.errors import LOOPS, stop_reason

MAX_SHRINKS = 300  # calls
SLOW = 0.05  # seconds, for one of them


def shrink(
    trial: Trial, try_case: Callable[[Case], Trial], bad: Sign, calls: int = MAX_SHRINKS
) -> Trial:
    """The smallest case that we can reach from this one, and that still fails and is `bad`."""
    for made, case in enumerate(islice(trial.exercise.smaller(trial.case), calls), 1):
        if stop_reason((less := try_case(case)).run) in LOOPS or less.run.seconds > SLOW:
            break
        # A case on which the right answer starts to raise has left the exercise's rules.
        alike = isinstance(less.expected, Raised) == isinstance(trial.expected, Raised)
        if less.fails and bad(less) and alike:
            return shrink(less, try_case, bad, calls - made)
    return trial
