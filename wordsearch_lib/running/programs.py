"""Make a learner's program ready to start, and run it once under limits."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from ..files.text import opened
from ..grid import PuzzleError
from .process import supervise

MAX_SECONDS, MAX_OUTPUT = 3, 1_000_000  # for one run; in bytes
PYTHON = [sys.executable, "-B", "-X", "utf8"]
JAVA = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]  # for a quick start
NO_JDK = "checking Java needs a JDK, with javac and java on the PATH. adoptium.net has one."
UNCOMPILED = "does not compile"
TRACEBACK = re.compile(r"^Traceback \(most recent|^Exception in thread |^\s+at \S+\(.*\)$", re.M)


class Unbuilt(Exception):
    """The program cannot be started. The arguments are why, and what the compiler said."""


class Ran(NamedTuple):
    """What one run did."""

    output: str
    errors: str
    stopped: str  # why, if it was
    crashed: bool


def built(program: Path, scratch: Path) -> list[str]:
    """The command that starts a Python or Java file, which is compiled in `scratch`."""
    if program.suffix.lower() not in (".py", ".java"):
        raise PuzzleError(f"{program}: this is not a .py or a .java file. Put a command after --.")
    with opened(program, str(program)) as lines:
        source = "".join(f"{line}\n" for _, line in lines)
    if program.suffix.lower() == ".py":
        try:
            compile(program.read_bytes(), program.name, "exec")
        except (SyntaxError, ValueError) as error:
            raise Unbuilt(UNCOMPILED, f"{type(error).__name__}: {error}") from None
        return [*PYTHON, str(program.resolve())]
    if not (shutil.which("javac") and shutil.which("java")):
        raise PuzzleError(f"{program}: {NO_JDK}")
    # A course system changes a file's name, and javac wants it to be that of the public class.
    name = [*re.findall(r"^\s*public\s+(?:final\s+)?class\s+(\w+)", source, re.M), "Main"][0]
    (scratch / f"{name}.java").write_text(source, encoding="utf-8")
    paths = ["-d", str(scratch), "-sourcepath", str(program.resolve().parent)]
    compiler = ["javac", *(f"-J{flag}" for flag in JAVA), "-encoding", "UTF-8", *paths]
    done = subprocess.run([*compiler, f"{name}.java"], cwd=scratch, capture_output=True)
    said = done.stderr.decode(errors="replace").replace(f"{name}.java", program.name)
    if done.returncode and not re.search(r"\.java:\d", said, re.I):
        raise PuzzleError(f"{program}: javac did not work; {NO_JDK}\n{said}")
    mains = [p for p in sorted(scratch.rglob("*.class")) if b"\0\4main" in p.read_bytes()]
    if done.returncode or not mains:
        raise Unbuilt(UNCOMPILED if done.returncode else "has no main method", said[:3000].rstrip())
    main = min(mains, key=lambda path: path.stem != name).relative_to(scratch).with_suffix("")
    return ["java", *JAVA, "-cp", str(scratch), ".".join(main.parts)]


def ran(command: Sequence[str], typed: str, seconds: int = MAX_SECONDS) -> Ran:
    """Run `command` here, with `typed` as its standard input."""
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(typed.encode())
        stdin.seek(0)

        def printed_little() -> tuple[None, int]:
            if sum(os.fstat(file.fileno()).st_size for file in (stdout, stderr)) > MAX_OUTPUT:
                raise BufferError
            return None, seconds

        try:
            streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
            status, stopped = supervise(command, printed_little, **streams)
            printed_little()
        except BufferError:
            status, stopped = 1, f"printed over {MAX_OUTPUT:,} bytes"
        stdout.seek(0)
        stderr.seek(0)
        texts = (file.read(MAX_OUTPUT).decode(errors="replace") for file in (stdout, stderr))
        output, errors = (text.replace("\r\n", "\n") for text in texts)
    killed = not 0 <= status < 0xC0000000  # by a signal, or by Windows
    errors += f"It was ended by the system, with status {status}." if killed else ""
    return Ran(output, errors, stopped, killed or bool(TRACEBACK.search(output + errors)))
