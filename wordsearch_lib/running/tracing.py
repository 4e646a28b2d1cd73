"""Run a learner's function under limits, so that no mistake in it can hang the kernel.

The limits are kept by a trace function, which needs no signals or threads and so works the same
on every platform. It cannot stop a loop inside C, such as `sum(itertools.count())`.
"""

import builtins
import dis
import io
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import takewhile
from pathlib import Path
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, NoReturn

import psutil

MAX_LINES = 2_000_000  # of the learner's code, in one call
MAX_SECONDS = 1.5  # for loops whose lines are slow
MAX_DEPTH = 600  # calls within calls; a recursive answer may visit all 400 cells
MAX_GROWTH = 100_000_000  # bytes
MAX_PRINTED = 200_000  # characters kept

KIT = str(Path(__file__).parent.parent)
LIBRARIES = (KIT, "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))


class Stop(BaseException):
    """Ends a call: "endless", "memory", "recursion", "input" or "exit"."""


@dataclass
class Run:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    printed: list[tuple[set[str], str]] = field(default_factory=list)  # (running functions, text)
    called: set[CodeType] = field(default_factory=set)

    @property
    def output(self) -> str:
        """Everything that it printed."""
        return "".join(text for _, text in self.printed)


def is_learners(code: CodeType) -> bool:
    """Whether `code` is a learner's own, and not Python's, a library's or the kit's."""
    return not code.co_filename.startswith(LIBRARIES)


def run(function: Callable[..., Any], args: Sequence[Any]) -> Run:
    """Call `function(*args)` under the limits. Only the user's own interrupt gets out."""
    result = Run()
    guard = Guard(result)
    earlier = sys.gettrace()  # coverage's, or the debugger's
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(Recorder(result)))
        stack.enter_context(redirect_stderr(Recorder(Run())))
        stack.enter_context(replaced(vars(sys), "stdin", NoKeyboard()))
        # In a notebook, `exit` and `quit` are global names, and they end the kernel.
        for names in (vars(builtins), getattr(function, "__globals__", {})):
            for name, reason in (("input", "input"), ("exit", "exit"), ("quit", "exit")):
                if names is vars(builtins) or "IPython" in type(names.get(name)).__module__:
                    stack.enter_context(replaced(names, name, partial(guard.refuse, reason)))
        sys.settrace(guard.on_call)
        try:
            result.value = function(*args)
            if isinstance(result.value, Iterator):  # A generator's loop has yet to run.
                result.value = iter(list(result.value))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            result.error = error
        finally:
            sys.settrace(earlier)
    result.error = guard.stop or result.error
    return result


class Guard:
    """The trace functions of one call, and the counts that they keep."""

    def __init__(self, result: Run) -> None:
        self.called = result.called
        self.stop: Stop | None = None
        self.lines = self.depth = self.memory = 0
        self.started = time.perf_counter()
        self.next_look = self.started + 0.005
        self.trace = self.on_line

    def on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        self.called.add(frame.f_code)
        # Raising inside a library, such as the kernel's `print`, can hang it.
        if not is_learners(frame.f_code):
            return None
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.stop = self.stop or Stop("recursion")
        if sys.version_info < (3, 12):
            frame.f_trace_opcodes = jumps_to_itself(frame.f_code)
        return self.trace

    def on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        if event == "return":
            self.depth -= 1
        elif event != "exception":
            self.lines += 1
            if self.lines > MAX_LINES or time.perf_counter() > self.next_look:
                self.look()
            if self.stop:
                frame.f_trace = Rearm(self, frame)
                raise Stop(*self.stop.args) if self.stop.__traceback__ else self.stop
        return self.trace

    def look(self) -> None:
        """Test the limits. Asking for the memory in use is too slow to do on every line."""
        now, memory = time.perf_counter(), psutil.Process().memory_info().rss
        self.next_look = now + 0.005
        self.memory = self.memory or memory
        if memory - self.memory > MAX_GROWTH:
            self.stop = self.stop or Stop("memory")
        if self.lines > MAX_LINES or now - self.started > MAX_SECONDS:
            self.stop = self.stop or Stop("endless")

    def refuse(self, reason: str, *args: object, **kwargs: object) -> NoReturn:
        self.stop = self.stop or Stop(reason)
        raise self.stop


class Rearm:
    """Puts the tracer back after it has raised, so that a bare `except:` cannot swallow a Stop.

    CPython drops a tracer that raises and clears `frame.f_trace`, which deletes this object.
    """

    def __init__(self, guard: Guard, frame: FrameType) -> None:
        self.guard, self.frame = guard, frame

    def __call__(self, *event: object) -> None:
        """Never called: it is gone before the next event."""

    def __del__(self) -> None:
        sys.settrace(self.guard.on_call)
        self.frame.f_trace = self.guard.trace


class Recorder(io.TextIOBase):
    """Standard output during a call: it keeps the start, and notes who printed it."""

    def __init__(self, result: Run) -> None:
        self.result, self.room = result, MAX_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0:
            names = (frame.f_code.co_name for frame, _ in walk_stack(sys._getframe(1)))
            self.result.printed.append((set(takewhile("run".__ne__, names)), text[: self.room]))
        self.room -= len(text)
        return len(text)


class NoKeyboard(io.TextIOBase):
    """Standard input during a call."""

    def read(self, size: int | None = -1) -> NoReturn:
        raise Stop("input")

    readline = read


@cache
def jumps_to_itself(code: CodeType) -> bool:
    """Whether `code` has a `while True: pass`, which gives no line events before Python 3.12."""
    return any("JUMP" in i.opname and i.argval == i.offset for i in dis.get_instructions(code))


@contextmanager
def replaced(names: dict[str, Any], name: str, value: object) -> Iterator[None]:
    """Give `name` another value for a while, if it has one."""
    earlier = {name: names[name]} if name in names else {}
    names.update(dict.fromkeys(earlier, value))
    try:
        yield
    finally:
        names.update(earlier)
