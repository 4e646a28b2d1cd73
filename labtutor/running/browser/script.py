"""Run a Python file in this process, as if it had one of its own."""

import builtins
import io
import linecache
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from ..ran import FLOODED, MAX_OUTPUT, TRACEBACK, Ran
from . import SLOWER
from .watchdog import Limit, Stopped, the_watchdog

MAX_SECONDS = 30  # for any run, since the learner can only wait


class Output(io.BytesIO):
    """What a script prints. When it is full, the script is stopped."""

    def __init__(self, limit: Limit) -> None:
        super().__init__()
        self.limit = limit

    def write(self, data: Any) -> int:
        if self.tell() <= MAX_OUTPUT:
            return super().write(data)
        if not self.limit.why:
            self.limit.why = FLOODED
            the_watchdog().look()
        return len(data)

    def close(self) -> None:
        """It has yet to be read."""

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)

    def text(self) -> str:
        return self.getvalue()[:MAX_OUTPUT].decode(errors="replace").replace("\r\n", "\n")


def ran_here(arguments: Sequence[str], typed: str, seconds: int) -> Ran:
    """Run the file that is the first of `arguments`, with `typed` as its standard input."""
    limit = Limit(min(SLOWER * seconds, MAX_SECONDS))
    output = Output(limit)
    errors = Output(limit)
    main = ModuleType("__main__")
    main.__file__ = arguments[0]
    system = {
        "argv": list(arguments),
        "path": [str(Path(arguments[0]).resolve().parent), *sys.path],
        "stdin": io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"),
        "stdout": output.stream(),
        "stderr": errors.stream(),
    }
    keyboard = {"input": read_line, "exit": sys.exit, "quit": sys.exit}
    folder = Path.cwd()
    with (
        replaced(vars(sys), system),
        replaced(vars(builtins), keyboard),
        replaced(sys.modules, {"__main__": main}),
    ):
        try:
            execute(Path(arguments[0]), main, limit)
        finally:
            os.chdir(folder)
    said = errors.text() + (f"{limit.where}\n" if limit.where else "")
    stopped = limit.why if limit.where or output.tell() > MAX_OUTPUT else ""
    return Ran(output.text(), said, stopped, bool(TRACEBACK.search(f"{output.text()}\n{said}")))


def execute(script: Path, main: ModuleType, limit: Limit) -> None:
    """Run a file to its end, and report an error as Python does."""
    linecache.checkcache(str(script))
    try:
        with the_watchdog().keeping(limit):
            exec(compile(script.read_bytes(), str(script), "exec"), vars(main))
    except Stopped:
        pass  # The limit says why, and where.
    except SystemExit as ending:
        if not isinstance(ending.code, int | None):
            print(ending.code, file=sys.stderr)
    except BaseException as error:
        inside = error.__traceback__.tb_next if error.__traceback__ else None
        traceback.print_exception(type(error), error, inside)


def read_line(prompt: object = "") -> str:
    """`input`, from standard input. The kernel's own asks the page."""
    print(prompt, end="")
    if line := sys.stdin.readline():
        return str(line).removesuffix("\n")
    raise EOFError("EOF when reading a line")


@contextmanager
def replaced(names: dict[str, Any], values: dict[str, Any]) -> Iterator[None]:
    """Give these names other values for a while."""
    earlier = {name: names[name] for name in values if name in names}
    names.update(values)
    try:
        yield
    finally:
        for name in values.keys() - earlier.keys():
            names.pop(name, None)
        names.update(earlier)
