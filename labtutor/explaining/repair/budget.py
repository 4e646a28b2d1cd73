"""What a search may spend. Effort is counted, not timed, so the same code gets the same repair.

The unit is one traced line of the learner's code. Each cost is about what its work takes in those.
"""

from ...judging.trial import Trial
from ...running.browser import work_time
from ...running.errors import stop_reason

EFFORT = 3_000_000
AFTER_A_REPAIR = 0.15  # of the effort
RESERVE = 0.1  # of both limits
MAX_SECONDS = 2.2  # of processor time for the whole check, on a computer too slow for the effort

PER_EARLIER_LINE = 0.75  # The check's own trials have used some of the time.
PER_CALL = 180  # setting the limits up
PER_CHARACTER_OF_CASE = 0.5  # copying the arguments
PER_PRINTING_CALL = 400  # Such a call also has files to read.
PER_FUNCTION_MADE = 40
PER_BYTE_OF_DATA = 0.05  # copying the learner's variables
PER_CHARACTER_COMPILED = 0.8
PER_FUNCTION_READ = 10_000  # parsing it, and fitting the answer's pieces to it
PER_EDIT_LISTED = 40
PER_DRAFT_READ = 1500  # looking for flaws, and comparing it with the learner's code
SLOW_CALLS = 6  # A search may meet so many calls whose few lines take all their time,
HUGE_RESULTS = 30  # or so many results that are slow to compare.
HUGE = 5000  # characters


class Spent(Exception):
    """The effort is used up."""


class Budget:
    """The effort that one search has left."""

    def __init__(self, earlier: list[Trial], began: float) -> None:
        self.began = began
        self.left = EFFORT - PER_EARLIER_LINE * sum(trial.run.lines for trial in earlier)

    def spend(self, effort: float) -> None:
        self.left -= effort
        if self.left < 0 or work_time() - self.began > MAX_SECONDS:
            raise Spent

    def wind_down(self) -> None:
        """Keep only enough to look a little further, now that there is a repair."""
        self.left = min(self.left, AFTER_A_REPAIR * EFFORT)

    def use_the_reserve(self) -> None:
        """Allow a little more, for choosing among what the search has found."""
        self.left = RESERVE * EFFORT
        self.began += RESERVE * MAX_SECONDS

    def charge(self, trial: Trial, allowed: int) -> None:
        """Pay for a call that was `allowed` so many lines."""
        exercise = trial.exercise
        runs = 1 + len(exercise.rules)  # A rule may run the function once more.
        self.spend(trial.run.lines * runs + PER_CALL + PER_CHARACTER_OF_CASE * trial.case.size)
        if exercise.contract.prints:
            self.spend(PER_PRINTING_CALL)
        is_slow = stop_reason(trial.run) in ("memory", "endless") and trial.run.lines <= allowed
        if is_slow or trial.run.is_heavy:
            self.spend(EFFORT / SLOW_CALLS)
        shown = repr(trial.got)
        if len(shown) > HUGE or "<a huge" in shown:
            self.spend(EFFORT / HUGE_RESULTS)

    def charge_making(self, functions: int, data: bytes) -> None:
        self.spend(PER_FUNCTION_MADE * functions + PER_BYTE_OF_DATA * len(data))

    def charge_compiling(self, text: str) -> None:
        self.spend(PER_CHARACTER_COMPILED * len(text))

    def charge_listing(self, edits: int) -> None:
        self.spend(PER_FUNCTION_READ + PER_EDIT_LISTED * edits)

    def charge_reading(self) -> None:
        self.spend(PER_DRAFT_READ)
