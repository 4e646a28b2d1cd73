"""Stop a learner's code that runs for too long, and name its loop.

Until a limit is passed nothing is traced, so honest work runs at full speed. Pyodide often reads
its "interrupt buffer" to see whether a signal has come, and ours answers by the clock. After that,
`sys.monitoring` shows which loop is turning, and raises in the learner's own code at each turn,
so that a bare `except:` cannot keep it going. A loop inside C cannot be stopped.
"""

import ast
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from types import CodeType, FrameType
from typing import Any

from ..errors import nodes, place
from ..kit import is_learner_code
from . import memory_used

TOOL = 4  # a number that sys.monitoring leaves free
TICK = 100  # milliseconds
SIGNAL = 14  # SIGALRM, which has no name on Windows
WATCHED = 1.0  # seconds for which the loops are watched, before one is blamed
MAX_MEMORY = 1_000_000_000  # bytes. A small computer closes a tab that takes much more.
BUFFER = """(signal, tick) => {
    let due = 0;
    return {
        get 0() {
            const now = Date.now();
            if (Math.abs(now - due) < tick) return 0;
            due = now;
            return signal;
        },
        set 0(cleared) {},
    };
}"""


class Stopped(KeyboardInterrupt):
    """The stop button, pressed for the learner. Its argument is the message."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


@dataclass
class Limit:
    """The time that a block may take, and how it stands."""

    seconds: float
    advice: str = ""
    say: Callable[[str], None] | None = None  # for a block whose errors nobody would see
    spent: float = 0
    why: str = ""  # it must stop, such as "ran for 20 s"
    watch_for: float = 0  # seconds
    watched_since: float = 0
    turning: dict[FrameType, int] = field(default_factory=dict)  # the top line of a frame's loops
    where: str = ""  # it was stopped, once it has been
    is_due: bool = False  # to be stopped at its next instruction

    @property
    def message(self) -> str:
        return f"Stopped: this {self.why}. {self.where}\n{self.advice}".rstrip()


class Watchdog:
    """Keeps the limits of the blocks that are running. Only the innermost can stop anything."""

    def __init__(self) -> None:
        self.limits: list[Limit] = []
        self.looked = time.perf_counter()
        self.memory = memory_used()
        self.is_watching = False
        self.monitoring: Any = vars(sys)["monitoring"]
        self.monitoring.use_tool_id(TOOL, "labtutor")
        events = self.monitoring.events
        self.monitoring.register_callback(TOOL, events.JUMP, self.on_jump)
        self.monitoring.register_callback(TOOL, events.PY_START, self.on_call)
        self.monitoring.register_callback(TOOL, events.INSTRUCTION, self.on_instruction)
        self.events = events.JUMP | events.PY_START | events.INSTRUCTION
        signal.signal(SIGNAL, self.on_tick)
        buffer = import_module("pyodide.code").run_js(BUFFER)(SIGNAL, TICK)
        import_module("pyodide_js").setInterruptBuffer(buffer)

    def begin(self, limit: Limit) -> None:
        self.look()
        self.limits.append(limit)
        self.look()

    def end(self, limit: Limit) -> None:
        self.limits = [each for each in self.limits if each is not limit]
        limit.turning.clear()
        self.look()

    @contextmanager
    def keeping(self, limit: Limit) -> Iterator[None]:
        self.begin(limit)
        try:
            yield
        finally:
            self.end(limit)

    def start_again(self) -> None:
        """Forget the time so far: code that has waited for an answer is not running away."""
        self.looked = time.perf_counter()
        for limit in self.limits:
            if not limit.where:
                limit.spent = 0
                limit.why = ""
                limit.watched_since = 0
        self.look()

    def stop_now(self, why: str, frame: FrameType, advice: str) -> None:
        """Stop the innermost block at `frame`, and go on stopping it if it catches that."""
        limit = self.limits[-1] if self.limits else Limit(0)
        limit.why = why
        limit.advice = advice
        limit.where = blamed(frame, {})
        self.look()
        raise Stopped(limit.message)

    def on_tick(self, number: int, frame: FrameType | None) -> None:
        if is_importing(frame):  # A slow computer takes long over that, and it is no loop.
            self.looked = time.perf_counter()
        self.look()

    def look(self) -> None:
        """Charge the time since the last look, and watch the loops if a limit has been passed."""
        now = time.perf_counter()
        gap = now - self.looked
        self.looked = now
        memory = memory_used()
        is_filling = memory > max(self.memory, MAX_MEMORY)
        self.memory = memory
        for limit in self.limits:
            limit.spent += min(gap, limit.seconds / 2)  # The computer may have been asleep.
        if self.limits and not (limit := self.limits[-1]).why:
            if is_filling:
                limit.why = "was filling the memory"
            elif limit.spent > limit.seconds:
                limit.why = f"ran for over {limit.seconds:g} s"
                limit.watch_for = WATCHED
        self.watch(bool(self.limits and self.limits[-1].why))

    def watch(self, is_wanted: bool) -> None:
        if is_wanted != self.is_watching:
            self.is_watching = is_wanted
            self.monitoring.set_events(TOOL, self.events if is_wanted else 0)

    def on_jump(self, code: CodeType, source: int, target: int) -> object:
        if target > source or not is_learner_code(code):  # Raising inside a library can hang it.
            return self.monitoring.DISABLE
        line = next(line for start, end, line in code.co_lines() if start <= target < end)
        self.on_turn(sys._getframe(1), line)
        return None

    def on_call(self, code: CodeType, start: int) -> object:
        """Calls can go on for ever with no loop, as in a recursion that branches."""
        if not is_learner_code(code):
            return self.monitoring.DISABLE
        frame = sys._getframe(1)
        if frame.f_back and is_learner_code(frame.f_back.f_code):
            self.on_turn(frame, None)
        return None

    def on_instruction(self, code: CodeType, offset: int) -> object:
        """Raise just after a turn. An error in the jump itself may miss the `with` round it."""
        if not is_learner_code(code):
            return self.monitoring.DISABLE
        if self.limits and (limit := self.limits[-1]).is_due:
            limit.is_due = False
            raise Stopped(limit.message)
        return None

    def on_turn(self, frame: FrameType, line: int | None) -> None:
        if sys.gettrace() or not (self.limits and self.limits[-1].why):
            return  # A check keeps its own limits.
        limit = self.limits[-1]
        if not limit.where:
            now = time.perf_counter()
            limit.watched_since = limit.watched_since or now
            if line:
                limit.turning[frame] = min(line, limit.turning.get(frame, line))
            if now - limit.watched_since < limit.watch_for:
                return
            limit.where = blamed(frame, limit.turning)
            if limit.say:
                limit.say(limit.message)
        limit.is_due = True


def is_importing(frame: FrameType | None) -> bool:
    """Whether a library is being loaded, beneath the latest of the learner's frames."""
    while frame and not is_learner_code(frame.f_code):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


def blamed(innermost: FrameType, turning: dict[FrameType, int]) -> str:
    """The outermost loop that is still turning or, if there is none, the line that is running."""
    found = innermost
    frame: FrameType | None = innermost
    while frame:
        if frame in turning:
            found = frame
        frame = frame.f_back
    line = turning.get(found, found.f_lineno)
    loops = [node for node in nodes(found) if isinstance(node, ast.While | ast.For)]
    starts = [loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]
    return place(found, max(starts, default=line))


@cache
def the_watchdog() -> Watchdog:
    """There is one, since Python has one handler for a signal."""
    return Watchdog()
