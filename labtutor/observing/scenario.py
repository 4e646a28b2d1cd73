"""A case that is more than one call: lines of code, what is typed, and the files that are there."""

import builtins
import inspect
import io
import sys
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from ..phrases import count
from ..running.guard import MAX_PRINTED, printed_so_far
from ..running.kit import TUTOR
from ..running.source import compiled, names_in, undecorated, variables_of
from .bookmark import classes_kept
from .copying import copied

PLACE = str(TUTOR / "case")  # Its lines are the course's, and so are never blamed.
SHORT_FILE = 400  # characters
MAX_FILES = 20  # that are read back


class Use(Enum):
    """What a scenario does with the work."""

    NAME = "name"  # Its lines know it by the exercise's name.
    RUN = "run"  # It is run after the lines.
    READ = "read"  # Its lines read the variables round it.


@dataclass(frozen=True)
class Scenario:
    """Only its last step counts: the last line, or else the program."""

    name: str
    use: Use
    lines: tuple[str, ...] = ()  # statements
    typed: tuple[str, ...] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    data: Mapping[str, bytes] = field(default_factory=dict)  # the files that all its fellows have
    raising: frozenset[str] = frozenset()  # the lines at which the answer raises
    meant_to_raise: frozenset[str] = frozenset()  # those at which a doctest says that it does
    is_assertion: bool = False  # Its last line is a test, which must be true.
    has_value: bool = True  # that counts
    has_output: bool = True

    def __repr__(self) -> str:
        """Scenarios are told apart, and sorted, by this."""
        texts = self.files.items()
        files = [(name, text[:SHORT_FILE], zlib.crc32(text.encode())) for name, text in texts]
        return repr((self.lines, self.typed, files))

    def goes_on_from(self, other: "Scenario | None") -> bool:
        """Whether it is the other one with more lines."""
        if not other or (self.typed, self.files) != (other.typed, other.files):
            return False
        return len(other.lines) < len(self.lines) and self.lines[: len(other.lines)] == other.lines


@dataclass(frozen=True)
class Question:
    """One call of `input`, by its places in the output."""

    start: int
    answer: int  # where the prompt ends, and what was typed starts
    end: int


@dataclass
class Playing:
    """One run of a scenario, and what it has done besides print and return."""

    scenario: Scenario
    since: int = 0  # the characters that were printed before its last step
    asked: list[Question] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)

    def play(self, work: Any) -> Any:
        """The value of the last line. Nothing that it does lasts, in a variable or in a file."""
        scenario = self.scenario
        names = self.names_for(work)
        used = [names.get(name) for line in scenario.lines for name in names_in(code_of(line))]
        with classes_kept(used), self.in_a_folder(), self.typing():
            try:
                return self.take_steps(work, names)
            finally:
                # A program that ends closes its files, and a notebook's cell does not.
                for name in names.keys() - variables_of(undecorated(work)).keys():
                    if isinstance(names[name], io.IOBase) and hasattr(names[name], "mode"):
                        names[name].close()

    def names_for(self, work: Any) -> dict[str, Any]:
        """The variables round the work, with a copy of each value that the scenario uses."""
        scenario = self.scenario
        names = variables_of(undecorated(work)) | {"exit": sys.exit, "quit": sys.exit}
        codes = [*map(code_of, scenario.lines), *([work.__code__] if self.runs else [])]
        for name in names.keys() & set[str]().union(*map(names_in, codes)):
            if not callable(names[name]) and not inspect.ismodule(names[name]):
                with suppress(Exception):
                    names[name] = copied(names[name])
        return names | ({scenario.name: work} if scenario.use is Use.NAME else {})

    @property
    def runs(self) -> bool:
        return self.scenario.use is Use.RUN

    def take_steps(self, work: Any, names: dict[str, Any]) -> Any:
        scenario = self.scenario
        if scenario.use is Use.READ:
            work()  # It raises if the variable has no value yet.
        for line in scenario.lines if self.runs else scenario.lines[:-1]:
            with suppress(*[Exception] * (line in scenario.raising)):
                eval(code_of(line), names)
        self.since = printed()
        self.asked.clear()
        if not self.runs:
            value = eval(code_of(scenario.lines[-1]), names)
            return bool(value) if scenario.is_assertion else value
        with suppress(SystemExit):
            exec(work.__code__, names)
        return None

    @contextmanager
    def in_a_folder(self) -> Iterator[None]:
        """Work among the scenario's files alone. The learner's own modules stay in reach."""
        texts = {name: text.encode() for name, text in self.scenario.files.items()}
        given = {**self.scenario.data, **texts}
        path = list(sys.path)
        with tempfile.TemporaryDirectory(prefix="labtutor-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            for within, data in given.items():
                (folder / within).parent.mkdir(parents=True, exist_ok=True)
                (folder / within).write_bytes(data)
            sys.path.insert(0, str(Path.cwd()))
            try:
                with chdir(folder):
                    yield
            finally:
                sys.path[:] = path
            self.written = dict(changed_files(folder, given))

    @contextmanager
    def typing(self) -> Iterator[None]:
        """Answer `input`, and show each answer in the output as a terminal does."""
        keyboard = io.StringIO("".join(f"{line}\n" for line in self.scenario.typed))

        def ask(prompt: object = "") -> str:
            start = printed()
            print(prompt, end="")
            if not (line := keyboard.readline()):
                lines = count(len(self.scenario.typed), "line")
                raise EOFError(f"it asks for more input, but this case types only {lines}")
            answer = printed()
            print(line, end="")
            self.asked.append(Question(start, answer, printed()))
            return line.removesuffix("\n")

        earlier = builtins.input, sys.stdin
        vars(builtins)["input"] = ask
        sys.stdin = keyboard
        try:
            yield
        finally:
            vars(builtins)["input"], sys.stdin = earlier


@lru_cache(maxsize=256)
def code_of(line: str) -> CodeType:
    """A statement. If it is an expression, `eval` gives its value."""
    with suppress(SyntaxError):
        return compile(line, PLACE, "eval")
    return compiled(line, PLACE)


def printed() -> int:
    """How many characters the running call has printed."""
    return len(printed_so_far().decode(errors="replace"))


def changed_files(folder: Path, given: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    for path in sorted(filter(Path.is_file, folder.rglob("*")))[: len(given) + MAX_FILES]:
        name = path.relative_to(folder).as_posix()
        with path.open("rb") as file:
            data = file.read(max(MAX_PRINTED, len(given.get(name, b"")) + 1))
        if data != given.get(name) and "__pycache__" not in path.parts:
            yield name, data.decode(errors="replace").replace("\r\n", "\n")
