"""Put every cell and widget of a browser's kernel under the watchdog.

A site starts its kernel with this, so that it covers the very first cell.
"""

import builtins
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any

from ..output import output_of
from .watchdog import Limit, Stopped, the_watchdog

SECONDS = 20  # for a cell or a widget, unless its lesson allows more
ASKED = re.compile(r"^# *seconds: *([1-9]\d{0,5}) *$", re.M)
KEPT = "Your variables are kept. If that is an endless loop, what is meant to end it?"
FOR_LONGER = "If it only needs more time, add this line at the top of the cell:  # seconds: {}"
STOP_WORD = "!stop"
HOW_TO_STOP = f"[To stop this cell, answer {STOP_WORD}] "
FEW_QUESTIONS = 2  # After so many, a cell may be in a loop.
MORE = 5  # times as long, in that advice


class Kernel:
    """The limits of one kernel's cells and widgets."""

    def __init__(self, shell: Any) -> None:
        self.watchdog = the_watchdog()
        self.seconds = SECONDS
        self.asked = 0  # seconds, by a comment in the cell that is running
        self.questions = 0  # that it has put with `input`
        self.cell = Limit(SECONDS)
        self.kernel = shell.kernel
        self.output = output_of(shell)
        self.latest_request: Any = None  # to run a cell
        shell.events.register("pre_run_cell", self.before_cell)
        shell.events.register("post_run_cell", self.after_cell)
        comms = self.kernel.comm_manager
        comms.comm_msg = self.limited(comms.comm_msg)
        # Python looks for signals so seldom that a loop which sleeps would hardly meet one.
        vars(time)["sleep"] = between(self.output.flush, time.sleep, self.watchdog.look)

    def limit(self, seconds: int) -> Limit:
        seconds = self.asked or seconds
        return Limit(seconds, f"{KEPT}\n{FOR_LONGER.format(MORE * seconds)}")

    def before_cell(self, info: Any) -> None:
        self.watchdog.end(self.cell)
        asked = ASKED.search(info.raw_cell or "")
        self.asked = int(asked[1]) if asked else 0
        self.cell = self.limit(self.seconds)
        request = self.kernel.get_parent()
        if request is not self.latest_request:  # A cell may run others within it.
            info.cell_id = request["metadata"].get("cellId")  # JupyterLite does not tell IPython.
        self.latest_request = request
        if not hasattr(builtins.input, "__wrapped__"):  # The kernel sets it afresh for each cell.
            vars(builtins)["input"] = self.with_a_way_out(builtins.input)
        self.questions = 0
        self.watchdog.begin(self.cell)

    def after_cell(self, result: object) -> None:
        self.watchdog.end(self.cell)

    def with_a_way_out(self, ask: Callable[[str], str]) -> Callable[..., str]:
        """`input`. To wait for an answer takes no time, so only the learner can end such a loop."""

        @wraps(ask)
        def ask_or_stop(prompt: object = "") -> str:
            self.questions += 1
            hint = HOW_TO_STOP if self.questions > FEW_QUESTIONS else ""
            self.output.flush()
            try:
                answer = ask(f"{hint}{prompt}")
            finally:
                self.watchdog.start_again()
            if answer.strip() == STOP_WORD:
                self.watchdog.stop_now("was told to stop", sys._getframe(1), KEPT)
            return answer

        return ask_or_stop

    def limited(self, handle: Callable[..., Any]) -> Callable[..., None]:
        """The handler of a widget's messages, under a limit."""

        def handle_for_a_time(*message: Any) -> None:
            limit = Limit(self.seconds, KEPT, self.say_under_latest_cell)
            try:
                with self.watchdog.keeping(limit):
                    handle(*message)
            except Stopped:
                pass  # It has been said.

        return handle_for_a_time

    def say_under_latest_cell(self, message: str) -> None:
        """What a widget prints goes to a log that is out of sight, so answer a cell instead."""
        own = self.kernel.get_parent()
        self.kernel._parent_header = self.latest_request
        print(f"A widget's function did not finish.\n{message}", file=sys.stderr)
        self.kernel._parent_header = own


def between(
    before: Callable[[], None], function: Callable[..., Any], after: Callable[[], None]
) -> Callable[..., Any]:
    @wraps(function)
    def all_three(*args: Any, **named: Any) -> Any:
        before()
        try:
            return function(*args, **named)
        finally:
            after()

    return all_three


@cache
def the_kernel() -> Kernel:
    return Kernel(sys.modules["IPython"].get_ipython())


def allow_each_cell(seconds: int) -> None:
    """A lesson whose cells do real work asks for more than the usual time."""
    the_kernel().seconds = max(SECONDS, seconds)


@contextmanager
def stopped_after(seconds: int) -> Iterator[None]:
    """Stop the block after so long, or after a cell's usual time, say where, and go on."""
    limit = the_kernel().limit(max(SECONDS, seconds))
    try:
        with the_watchdog().keeping(limit):
            yield
    except Stopped as stop:
        print(f"\n{stop}", file=sys.stderr)
