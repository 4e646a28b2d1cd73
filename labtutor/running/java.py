"""Compile a Java program, whatever its files are called and whichever package they are in."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from ..errors import InputError
from ..files.read import read_text
from .ran import Ran

JAVA = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]  # for a quick start
MAX_HEAP = "-Xmx256m"  # Java would take a share of the whole computer's memory, and pass our limit.
NO_JDK = "checking Java needs a JDK, with javac and java on the PATH. adoptium.net has one."
UNCOMPILED = "does not compile"
MAX_SAID = 3000  # characters of the compiler's
MAX_SOURCE = 1_000_000  # bytes, of a file beside the program
NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|\'(\\.|[^\'\\])*\'', re.S)
PACKAGE = re.compile(r"\bpackage\s+([\w$]+(?:\s*\.\s*[\w$]+)*)\s*;")
TYPE = re.compile(r"(?P<before>[^;{}]*?)\b(?:class|interface|enum|record)\s+(?P<name>[\w$]+)")
HAS_MAIN = b"\0\4main"  # in a class file


class Unbuilt(Exception):
    """The program cannot be started. The arguments are why, and what the compiler said."""


def outside_braces(source: str) -> str:
    """A file's code with nothing left between its braces."""
    depth = 0
    kept = []
    for part in re.split(r"([{}])", NOT_CODE.sub(" ", source)):
        depth -= part == "}"
        kept.append(part if depth <= 0 else "")
        depth += part == "{"
    return "".join(kept)


def proper_path(source: str) -> Path:
    """Where javac expects a file: in its package's folder, under the name of its public type."""
    code = outside_braces(source)
    package = PACKAGE.search(code)
    types = sorted(TYPE.finditer(code), key=lambda each: "public" not in each["before"].split())
    folders = re.findall(r"[\w$]+", package[1]) if package else []
    is_compact = re.search(r"\bvoid\s+main\b", code)  # It declares no class of its own.
    return Path(*folders, f"{types[0]['name'] if types and not is_compact else 'Main'}.java")


def laid_out(program: Path, sources: Path) -> Path:
    """Copy the program and the Java files beside it to their proper paths, and give its own."""
    beside = [path for path in sorted(program.parent.glob("*.java")) if path.is_file()]
    for path in [*(each for each in beside if each.stat().st_size < MAX_SOURCE), program]:
        source = read_text(path)
        own = proper_path(source)
        (sources / own).parent.mkdir(parents=True, exist_ok=True)
        (sources / own).write_text(source, encoding="utf-8")
    return own


def compiled(program: Path, scratch: Path, run: Callable[[list[str], Path], Ran]) -> list[str]:
    """The command that starts a Java file, which is compiled in `scratch`.

    `run` runs a command in a folder.
    """
    if not (shutil.which("javac") and shutil.which("java")):
        raise InputError(f"{program}: {NO_JDK}")
    sources = scratch / "sources"
    own = laid_out(program, sources)
    home = program.resolve()
    # Other packages may be in their proper folders, below the program's or below its package's.
    roots = [sources, home.parent, *home.parents[len(own.parts) - 1 : len(own.parts)]]
    paths = ["-d", str(scratch), "-sourcepath", os.pathsep.join(map(str, roots))]
    compiler = [
        "javac",
        *(f"-J{flag}" for flag in [*JAVA, MAX_HEAP]),
        "-proc:none",
        "-encoding",
        "UTF-8",
        *paths,
    ]
    done = run([*compiler, str(own)], sources)
    said = done.errors.replace(f"{sources}{os.sep}", "")
    said = said.replace(str(own), program.name)
    if done.stopped:
        raise Unbuilt(UNCOMPILED, f"The compiler {done.stopped}.")
    if done.status and not re.search(r"\.java:\d", said, re.I):
        raise InputError(f"{program}: javac did not work; {NO_JDK}\n{said}")
    mains = [path for path in sorted(scratch.rglob("*.class")) if HAS_MAIN in path.read_bytes()]
    if done.status or not mains:
        why = UNCOMPILED if done.status else "has no main method"
        raise Unbuilt(why, said[:MAX_SAID].rstrip())
    main = min(mains, key=lambda path: path.stem != own.stem).relative_to(scratch).with_suffix("")
    return [
        "java",
        *JAVA,
        MAX_HEAP,
        f"-Djava.io.tmpdir={scratch}",
        "-cp",
        str(scratch),
        ".".join(main.parts),
    ]
