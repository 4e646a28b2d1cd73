"""Make a learner's program ready to start, and run it once under limits."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TypeVar

from ..errors import InputError
from ..files.read import read_text
from .browser import IN_BROWSER
from .java import UNCOMPILED, Unbuilt, compiled

Job = TypeVar("Job")
Done = TypeVar("Done")
MAX_SECONDS = 3  # for one run
MAX_OUTPUT = 1_000_000  # bytes
PYTHON = [sys.executable, "-B", "-X", "utf8"]
TRACEBACK = re.compile(r"^Traceback \(most recent|^Exception in thread |^\s+at \S+\(.*\)$", re.M)


class Ran(NamedTuple):
    """What one run did."""

    output: str
    errors: str
    stopped: str  # why, if it was
    crashed: bool


def built(program: Path, scratch: Path) -> list[str]:
    """The command that starts a Python or Java file, which is compiled in `scratch`."""
    if program.suffix.lower() not in (".py", ".java"):
        raise InputError(f"{program}: this is not a .py or a .java file. Put a command after --.")
    read_text(program)  # It says if there is no such file.
    if program.suffix.lower() == ".java":
        return compiled(program, scratch)
    try:
        compile(program.read_bytes(), program.name, "exec")
    except (SyntaxError, ValueError) as error:
        raise Unbuilt(UNCOMPILED, f"{type(error).__name__}: {error}") from None
    return [*PYTHON, str(program.resolve())]


def side_by_side(work: Callable[[Job], Done], jobs: Iterable[Job]) -> list[Done]:
    """The result of each job, from as many at once as there are cores to be had."""
    if IN_BROWSER:
        return list(map(work, jobs))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, jobs))


def ran(
    command: Sequence[str],
    typed: str,
    seconds: int = MAX_SECONDS,
    env: Mapping[str, str] = os.environ,
) -> Ran:
    """Run `command` here, with `typed` as its standard input."""
    if IN_BROWSER:
        from .browser.script import ran_here

        return ran_here(command[len(PYTHON) :], typed, seconds)
    from .process import supervise  # It needs psutil, which a browser lacks.

    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(typed.encode())
        stdin.seek(0)

        def printed_little() -> tuple[None, int]:
            if sum(os.fstat(file.fileno()).st_size for file in (stdout, stderr)) > MAX_OUTPUT:
                raise BufferError
            return None, seconds

        try:
            streams: dict[str, Any] = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
            status, stopped = supervise(command, printed_little, env=dict(env), **streams)
            printed_little()
        except BufferError:
            status = 1
            stopped = f"printed over {MAX_OUTPUT:,} bytes"
        stdout.seek(0)
        stderr.seek(0)
        texts = (file.read(MAX_OUTPUT).decode(errors="replace") for file in (stdout, stderr))
        output, errors = (text.replace("\r\n", "\n") for text in texts)
    killed = not 0 <= status < 0xC0000000  # by a signal, or by Windows
    errors += f"It was ended by the system, with status {status}." if killed else ""
    return Ran(output, errors, stopped, killed or bool(TRACEBACK.search(f"{output}\n{errors}")))
