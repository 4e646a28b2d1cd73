"""Make a learner's program ready to start, and run it once under limits."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypeVar

from ..errors import InputError
from ..files.read import read_text
from .browser import IN_BROWSER
from .host import Host
from .java import UNCOMPILED, Unbuilt, compiled
from .ran import FLOODED, MAX_OUTPUT, TRACEBACK, Ran

Job = TypeVar("Job")
Done = TypeVar("Done")
MAX_SECONDS = 3  # for one run
COMPILE_SECONDS = 60
PYTHON = [sys.executable, "-B", "-X", "utf8"]
WINDOWS_CRASH = 0xC0000000  # the lowest status that Windows gives to one


def built(program: Path, scratch: Path, host: Host) -> list[str]:
    """The command that starts a Python or Java file, which is compiled in `scratch`."""
    if program.suffix.lower() not in (".py", ".java"):
        raise InputError(f"{program}: this is not a .py or a .java file. Put a command after --.")
    read_text(program)  # It says if there is no such file.
    if program.suffix.lower() == ".java":
        return compiled(
            program,
            scratch,
            lambda command, folder: ran(command, "", replace(host, folder=folder), COMPILE_SECONDS),
        )
    try:
        compile(program.read_bytes(), program.name, "exec")
    except (SyntaxError, ValueError) as error:
        raise Unbuilt(UNCOMPILED, f"{type(error).__name__}: {error}") from None
    return [*PYTHON, str(program.resolve())]


def side_by_side(work: Callable[[Job], Done], jobs: Iterable[Job], host: Host) -> list[Done]:
    """The result of each job, from as many at once as the host has cores for."""
    if IN_BROWSER:
        return list(map(work, jobs))
    with ThreadPoolExecutor(host.cores) as pool:
        return list(pool.map(work, jobs))


def ran(command: Sequence[str], typed: str, host: Host, seconds: int = MAX_SECONDS) -> Ran:
    """Run `command`, with `typed` as its standard input."""
    if IN_BROWSER:
        from .browser.script import ran_here

        return ran_here(command[len(PYTHON) :], typed, seconds)
    from .process import Process  # It needs psutil, which a browser lacks.

    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(typed.encode())
        stdin.seek(0)

        def is_flooding() -> bool:
            return sum(os.fstat(file.fileno()).st_size for file in (stdout, stderr)) > MAX_OUTPUT

        with closing(Process(command, host, stdin=stdin, stdout=stdout, stderr=stderr)) as process:
            stopped = process.watch(lambda wait: process.has_ended(wait) or is_flooding(), seconds)
        stopped = FLOODED if is_flooding() else stopped
        stdout.seek(0)
        stderr.seek(0)
        texts = (file.read(MAX_OUTPUT).decode(errors="replace") for file in (stdout, stderr))
        output, errors = (text.replace("\r\n", "\n") for text in texts)
    status = process.popen.returncode
    killed = not stopped and not 0 <= status < WINDOWS_CRASH  # by a signal, or by Windows
    errors += f"It was ended by the system, with status {status}." if killed else ""
    crashed = killed or bool(TRACEBACK.search(f"{output}\n{errors}"))
    return Ran(output, errors, stopped, crashed, status)
