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
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import CodeType, FrameType, GeneratorType
from typing import Any, NoReturn

from .browser import work_time
from .kit import is_learner_code
from .memory import Memory, let_go

MAX_LINES = 2_000_000  # of the learner's code, in one call
MAX_SECONDS = 1.5  # of processor time, for loops whose lines are slow
MAX_DEPTH = 600  # calls within calls; a recursive answer may visit 400 items
BETWEEN_LOOKS = 0.005  # seconds, at the time and the memory
MAX_PRINTED = 200_000  # bytes kept
DEBUGGERS = frozenset({"set_trace", "post_mortem", "runcall"})  # in pdb and all that is built on it
IMPORT = vars(sys.modules["_frozen_importlib"])["_find_and_load"].__code__
REFUSED = {"input": "input", "breakpoint": "debugger", "exit": "exit", "quit": "exit"}

# A widget may run in another thread than the cells, and the streams are the whole process's.
SWAPPING = threading.RLock()


class Stop(BaseException):
    """Ends a call: "endless", "memory", "recursion", "input", "debugger" or "exit"."""


@dataclass
class Run:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    output: str = ""
    own_output: str = ""  # without what the `quiet` functions printed
    lines: int = 0
    seconds: float = 0
    is_heavy: bool = False  # It took so much memory that what it made must not be kept.
    # Each function that ran and, if it is the learner's, the count at each line's latest run.
    called: dict[CodeType, dict[int, int]] = field(default_factory=dict)
    # The variables of each frame that the latest exception reached, as they were at that moment.
    # From Python 3.12, a comprehension's own are gone by the time that anything can catch it.
    at_error: dict[FrameType, dict[str, Any]] = field(default_factory=dict)


def run(
    function: Callable[..., Any],
    args: Sequence[Any],
    quiet: Collection[str] = (),
    lines: int = MAX_LINES,
    seconds: float = MAX_SECONDS,
    spy: Callable[[FrameType], None] | None = None,
    since: int = 0,
    is_traced: Callable[[CodeType], bool] = is_learner_code,
) -> Run:
    """Call `function(*args)` under the limits. Only the user's own interrupt gets out.

    Its memory counts from when the process held `since` bytes, if that is given.
    `spy` is shown each of the learner's lines before it runs.
    The limits hold in the code that `is_traced`.
    """
    SWAPPING.acquire()
    result = Run()
    guard = Guard(result, quiet, lines, seconds)
    guard.spy = spy
    guard.is_traced = is_traced
    guard.memory.since = since
    printed = guard.printed
    stand_ins = guard.stand_ins(getattr(function, "__globals__", {}))
    originals = [(names, name, names[name]) for names, name, _ in stand_ins]
    earlier = sys.gettrace()  # It may be the debugger's.
    collects = gc.isenabled()
    try:
        gc.disable()  # In a large kernel, one collection could use up the learner's time.
        guard.started = work_time()
        for names, name, value in stand_ins:
            names[name] = value
        sys.settrace(guard.on_call)
        result.value = function(*args)
        if isinstance(result.value, GeneratorType):  # Its loop has yet to run, and may never end.
            sys.stdout = sys.stderr  # The call itself printed none of what follows.
            deque(result.value, maxlen=0)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        result.error = error
    finally:
        sys.settrace(earlier)
        guard.memory.lift_ceiling()
        for names, name, value in originals:
            names[name] = value
        result.seconds = work_time() - guard.started
        if collects:
            gc.enable()
        SWAPPING.release()
    result.is_heavy = guard.memory.is_heavy
    if result.is_heavy:
        for each in (guard.stop, result.error):
            let_go(each, result.at_error)
    result.error = guard.stop or result.error
    result.output, result.own_output = (b.decode(errors="replace") for b in printed.kept)
    return result


class Guard:
    """The trace functions of one call, and the counts that they keep."""

    def __init__(self, result: Run, quiet: Collection[str], lines: int, seconds: float) -> None:
        self.result = result
        self.quiet = quiet
        self.lines = lines
        self.seconds = seconds
        self.stop: Stop | None = None
        self.error: BaseException | None = None  # the latest that was raised
        self.spy: Callable[[FrameType], None] | None = None
        self.is_traced: Callable[[CodeType], bool] = is_learner_code
        self.depth = 0
        self.memory = Memory()
        self.printed = Printed(sys.stdout)
        self.started = 0.0
        self.importing_since: float | None = None
        self.next_look = time.perf_counter() + BETWEEN_LOOKS
        self.tracers: dict[int, tuple[CodeType, Any]] = {}  # by id, since code is slow to hash

    def stand_ins(self, own: dict[str, Any]) -> list[tuple[Any, str, Any]]:
        """What is replaced during the call: where, its name, and by what."""
        shown = self.printed.stream()
        lost = Printed(sys.stderr).stream()
        streams = {"stdout": shown, "stderr": lost, "stdin": NoKeyboard()}
        found: list[tuple[Any, str, Any]] = [(vars(sys), *pair) for pair in streams.items()]
        for name, stream in streams.items():
            if isinstance(own.get(name), io.TextIOBase):  # as after `from sys import stdout`
                found.append((own, name, stream))
        for names in (vars(time), own):  # Sleep uses no lines and no processor time.
            if names.get("sleep") is time.sleep:
                found.append((names, "sleep", partial(self.sleep, time.sleep)))
        for name, reason in REFUSED.items():
            if name in vars(builtins):
                found.append((vars(builtins), name, partial(self.refuse, reason)))
            if "IPython" in type(own.get(name)).__module__:  # This `exit` ends the kernel.
                found.append((own, name, partial(self.refuse, reason)))
        return found

    def on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code is IMPORT and self.importing_since is None:
            self.importing_since = work_time()
            return self.on_import
        if id(code) not in self.tracers:
            if code.co_name in DEBUGGERS and not is_learner_code(code):
                frame.f_trace = Rearm(self, frame, None)
                self.refuse("debugger")  # It would take this trace function's place.
            self.tracers[id(code)] = code, self.tracer(code)
        if trace := self.tracers[id(code)][1]:
            self.depth += 1
            self.printed.hushed += code.co_name in self.quiet
            if self.depth > MAX_DEPTH:
                self.stop = self.stop or Stop("recursion")
            if sys.version_info < (3, 12):
                frame.f_trace_opcodes = trace.spins
        return trace

    def on_import(self, frame: FrameType, event: str, arg: object) -> Any:
        """A library may take long to load, and that is not the learner's time."""
        if event == "return" and self.importing_since is not None:
            self.started += work_time() - self.importing_since
            self.importing_since = None
        return self.on_import

    def tracer(self, code: CodeType) -> Any:
        """The trace function for one of the learner's functions."""
        latest = self.result.called.setdefault(code, {})
        result = self.result
        if not self.is_traced(code):  # Raising inside a library, such as `print`, can hang it.
            return None

        def on_line(frame: FrameType, event: str, arg: Any) -> Any:
            if event == "return":
                self.depth -= 1
                self.printed.hushed -= code.co_name in self.quiet
                if time.perf_counter() > self.next_look:
                    self.memory.is_spent()  # The last line may have been the heavy one.
            elif event == "exception":
                self.note_variables(frame, arg[1])
            else:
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

    def note_variables(self, frame: FrameType, error: BaseException) -> None:
        if error is not self.error:
            self.error = error
            self.result.at_error.clear()
        self.result.at_error.setdefault(frame, dict(frame.f_locals))

    def look(self) -> None:
        """Test the limits. Asking for the time and memory used is too slow to do on every line."""
        now = work_time() if self.importing_since is None else self.importing_since
        if self.result.lines > self.lines or now - self.started > self.seconds:
            self.stop = self.stop or Stop("endless")
            return
        if self.memory.is_spent():
            self.stop = self.stop or Stop("memory")
        self.next_look = time.perf_counter() + BETWEEN_LOOKS  # from now, since looking can be slow

    def sleep(self, real: Callable[[float], None], seconds: float) -> None:
        """Only the learner's thread does not wait. A kernel's own would spin, and starve it."""
        if threading.get_ident() != self.printed.thread:
            real(seconds)

    def refuse(self, reason: str, *args: object, **kwargs: object) -> NoReturn:
        self.stop = self.stop or Stop(reason, *args[:1] or [None])
        raise self.stop


class Rearm:
    """Puts the tracer back after it has raised, so that a bare `except:` cannot swallow a Stop.

    CPython drops a tracer that raises and clears `frame.f_trace`, which deletes this object.
    """

    def __init__(self, guard: Guard, frame: FrameType, trace: Any) -> None:
        self.guard = guard
        self.frame = frame
        self.trace = trace

    def __call__(self, *event: object) -> None:
        """Never called: it is gone before the next event."""

    def __del__(self) -> None:
        sys.settrace(self.guard.on_call)
        self.frame.f_trace = self.trace


class Printed(io.RawIOBase):
    """Standard output during a call. It keeps the start of all of it, and of the unhushed part."""

    name = "<stdout>"

    def __init__(self, real: Any) -> None:
        self.real = real
        self.thread = threading.get_ident()
        self.hushed = 0
        self.kept = (bytearray(), bytearray())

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


def printed_so_far() -> bytearray:
    """What the running call has printed."""
    stream = getattr(sys.stdout, "buffer", None)
    return stream.kept[0] if isinstance(stream, Printed) else bytearray()


class NoKeyboard(io.TextIOBase):
    """Standard input during a call."""

    def read(self, size: int | None = -1) -> NoReturn:
        raise Stop("input")

    readline = read


def jumps_to_itself(code: CodeType) -> bool:
    """Whether `code` has a `while True: pass`, which gives no line events before Python 3.12."""
    return bytes([dis.opmap["JUMP_BACKWARD"], 1]) in code.co_code
