"""Run a learner's function under limits, so that no mistake in it can hang the kernel.

The limits are lines run and processor time, so a busy or sleeping computer changes nothing. They
are kept by a trace function, which needs no signals or threads and so works the same on every
platform. It cannot stop a loop inside C, such as `sum(itertools.count())`.
"""

import builtins
import dis
import gc
import io
import sys
import sysconfig
import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import CodeType, FrameType, GeneratorType
from typing import Any, NoReturn

import psutil

MAX_LINES = 2_000_000  # of the learner's code, in one call
MAX_SECONDS = 1.5  # of processor time, for loops whose lines are slow
MAX_DEPTH = 600  # calls within calls; a recursive answer may visit all 400 cells
MAX_GROWTH = 100_000_000  # bytes
MAX_PRINTED = 200_000  # bytes kept

KIT = str(Path(__file__).parent.parent)
LIBRARIES = (KIT, "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
SLEEP = time.sleep
# A widget may run in another thread than the cells, and the streams are the whole process's.
SWAPPING = threading.RLock()


class Stop(BaseException):
    """Ends a call: "endless", "memory", "recursion", "input" or "exit"."""


@dataclass
class Run:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    output: str = ""
    own_output: str = ""  # without what the `quiet` functions printed
    lines: int = 0
    seconds: float = 0
    # Each function that ran and, if it is the learner's, the count at each line's latest run.
    called: dict[CodeType, dict[int, int]] = field(default_factory=dict)


def is_learners(code: CodeType) -> bool:
    """Whether `code` is a learner's own, and not Python's, a library's or the kit's."""
    return not code.co_filename.startswith(LIBRARIES)


def run(
    function: Callable[..., Any],
    args: Sequence[Any],
    quiet: Collection[str] = (),
    lines: int = MAX_LINES,
    seconds: float = MAX_SECONDS,
    spy: Callable[[FrameType], None] | None = None,
) -> Run:
    """Call `function(*args)` under the limits. Only the user's own interrupt gets out.

    `spy` is shown each of the learner's lines before it runs.
    """
    SWAPPING.acquire()
    guard = Guard(result := Run(), quiet, lines, seconds)
    guard.spy, printed = spy, guard.printed
    stand_ins = guard.stand_ins(getattr(function, "__globals__", {}))
    originals = [(names, name, names[name]) for names, name, _ in stand_ins]
    earlier, collects = sys.gettrace(), gc.isenabled()  # The tracer may be the debugger's.
    try:
        gc.disable()  # In a large kernel, one collection could use up the learner's time.
        guard.started = time.thread_time()
        for names, name, value in stand_ins:
            names[name] = value
        sys.settrace(guard.on_call)
        result.value = function(*args)
        if isinstance(result.value, GeneratorType):  # Its loop has yet to run.
            result.value = iter(list(result.value))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        result.error = error
    finally:
        sys.settrace(earlier)
        for names, name, value in originals:
            names[name] = value
        result.seconds = time.thread_time() - guard.started
        if collects:
            gc.enable()
        SWAPPING.release()
    result.error = guard.stop or result.error
    result.output, result.own_output = (b.decode(errors="replace") for b in printed.kept)
    return result


class Guard:
    """The trace functions of one call, and the counts that they keep."""

    def __init__(self, result: Run, quiet: Collection[str], lines: int, seconds: float) -> None:
        self.result, self.quiet, self.lines, self.seconds = result, quiet, lines, seconds
        self.stop: Stop | None = None
        self.spy: Callable[[FrameType], None] | None = None
        self.depth = self.memory = 0
        self.printed = Printed(sys.stdout)
        self.started, self.next_look = 0.0, time.perf_counter() + 0.005
        self.tracers: dict[int, tuple[CodeType, Any]] = {}  # by id, since code is slow to hash

    def stand_ins(self, own: dict[str, Any]) -> list[tuple[Any, str, Any]]:
        """What is replaced during the call: where, its name, and by what."""
        shown, lost = self.printed.stream(), Printed(sys.stderr).stream()
        streams = {"stdout": shown, "stderr": lost, "stdin": NoKeyboard()}
        found: list[tuple[Any, str, Any]] = [(vars(sys), *pair) for pair in streams.items()]
        for names in (vars(time), own):  # Sleep uses no lines and no processor time.
            if names.get("sleep") is SLEEP:
                found.append((names, "sleep", lambda seconds: None))
        for name, reason in (("input", "input"), ("exit", "exit"), ("quit", "exit")):
            if name in vars(builtins):
                found.append((vars(builtins), name, partial(self.refuse, reason)))
            if "IPython" in type(own.get(name)).__module__:  # This `exit` ends the kernel.
                found.append((own, name, partial(self.refuse, reason)))
        return found

    def on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if id(code) not in self.tracers:
            self.tracers[id(code)] = code, self.tracer(code)
        if trace := self.tracers[id(code)][1]:
            self.depth += 1
            self.printed.hushed += code.co_name in self.quiet
            if self.depth > MAX_DEPTH:
                self.stop = self.stop or Stop("recursion")
            if sys.version_info < (3, 12):
                frame.f_trace_opcodes = trace.spins
        return trace

    def tracer(self, code: CodeType) -> Any:
        """The trace function for one of the learner's functions."""
        latest, result = self.result.called.setdefault(code, {}), self.result
        if not is_learners(code):  # Raising inside a library, such as `print`, can hang it.
            return None

        def on_line(frame: FrameType, event: str, arg: object) -> Any:
            if event == "return":
                self.depth -= 1
                self.printed.hushed -= code.co_name in self.quiet
            elif event != "exception":
                latest[frame.f_lineno] = result.lines = result.lines + 1
                if result.lines > self.lines or time.perf_counter() > self.next_look:
                    self.look()
                if self.spy:
                    self.spy(frame)
                if self.stop:
                    frame.f_trace = Rearm(self, frame, on_line)
                    raise Stop(*self.stop.args) if self.stop.__traceback__ else self.stop
            return on_line

        vars(on_line)["spins"] = jumps_to_itself(code)
        return on_line

    def look(self) -> None:
        """Test the limits. Asking for the time and memory used is too slow to do on every line."""
        if self.result.lines > self.lines or time.thread_time() - self.started > self.seconds:
            self.stop = self.stop or Stop("endless")
            return
        memory, self.next_look = psutil.Process().memory_info().rss, time.perf_counter() + 0.005
        self.memory = self.memory or memory
        if memory - self.memory > MAX_GROWTH:
            self.stop = self.stop or Stop("memory")

    def refuse(self, reason: str, *args: object, **kwargs: object) -> NoReturn:
        self.stop = self.stop or Stop(reason, *args[:1] or [None])
        raise self.stop


class Rearm:
    """Puts the tracer back after it has raised, so that a bare `except:` cannot swallow a Stop.

    CPython drops a tracer that raises and clears `frame.f_trace`, which deletes this object.
    """

    def __init__(self, guard: Guard, frame: FrameType, trace: Any) -> None:
        self.guard, self.frame, self.trace = guard, frame, trace

    def __call__(self, *event: object) -> None:
        """Never called: it is gone before the next event."""

    def __del__(self) -> None:
        sys.settrace(self.guard.on_call)
        self.frame.f_trace = self.trace


class Printed(io.RawIOBase):
    """Standard output during a call. It keeps the start of all of it, and of the unhushed part."""

    name = "<stdout>"

    def __init__(self, real: Any) -> None:
        self.real, self.thread = real, threading.get_ident()
        self.hushed, self.kept = 0, (bytearray(), bytearray())

    def stream(self) -> io.TextIOWrapper:
        stream = io.TextIOWrapper(self, "utf-8", "replace", "\n", write_through=True)
        if hasattr(self.real, "set_parent"):  # It is how a kernel sends output to the right cell.
            vars(stream)["set_parent"] = self.real.set_parent
        return stream

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if threading.get_ident() != self.thread:
            self.real.write(bytes(data).decode(errors="replace"))
            return len(data)
        for kept in self.kept[:1] if self.hushed else self.kept:
            kept += data[: MAX_PRINTED - len(kept)]
        return len(data)


class NoKeyboard(io.TextIOBase):
    """Standard input during a call."""

    def read(self, size: int | None = -1) -> NoReturn:
        raise Stop("input")

    readline = read


def jumps_to_itself(code: CodeType) -> bool:
    """Whether `code` has a `while True: pass`, which gives no line events before Python 3.12."""
    return bytes([dis.opmap["JUMP_BACKWARD"], 1]) in code.co_code
