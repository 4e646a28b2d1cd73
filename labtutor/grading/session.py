"""A notebook that has been run in a worker. If the worker is lost, another takes its place."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass
from typing import Any

from ..course.course import Unit
from ..judging.exercise import Exercise
from ..running.host import Host
from ..running.kit import ROOTS
from .cell_parts import CellError
from .connection import PATIENCE, Connection, Ended

CELL = "code cell"
MAX_NAME = 60  # characters, of an error's


@dataclass(frozen=True)
class Step:
    """A request that a new worker must be given again."""

    name: str
    request: tuple[Any, ...]
    seconds: float = PATIENCE


@dataclass
class Session:
    """`new_host` makes a fresh copy of the submission's folder, for each worker."""

    new_host: Callable[[], AbstractContextManager[Host]]
    views: Collection[str]
    unit: Unit
    note: Callable[[str], None]
    flag: Callable[[str], None]  # a note that asks for a review

    def __post_init__(self) -> None:
        self.steps: list[Step] = []
        self.errors: dict[int, list[CellError]] = {}  # in how each cell is written
        self.worker: Connection | None = None
        self.cleanup = ExitStack()
        self.host = Host()
        self.helpers: Mapping[str, Exercise] = {}  # whose answers the worker may now call
        self.answering: Connection | None = None
        self.held: set[str] = set()  # the answers that that worker has

    def run_cells(self, sources: list[str], shipped: Collection[str], seconds: float) -> None:
        """Run the student's statements, and those of the lesson's own that they depend on.

        If the lesson's own notebook had to be run to find its answers, then so is all of this one.
        """
        # By the line, since an earlier edition may have had the same code in other cells.
        given = {line for source in shipped for line in source.splitlines()} | {""}
        for number, source in enumerate(sources, 1):
            request = "read", number, source, {*source.splitlines()} <= given
            errors = self.take(Step(f"reading {CELL} {number}", request)) or []
            self.errors[number] = [CellError(**each) for each in errors]
            firsts = {error.kind: error for error in reversed(self.errors[number])}
            for error in reversed(firsts.values()):
                self.note(f"{CELL} {number} raised {error}")
        for number, place in self.ask("plan", bool(self.unit.declared)):
            if raised := self.take(Step(f"{CELL} {number}", ("run", number, place), seconds)):
                self.note(f"{CELL} {number} raised {str(raised)[:MAX_NAME]}")

    def take(self, step: Step) -> Any:
        """Take a step. One that ends its worker is left out from then on."""
        try:
            reply = self.ask(*step.request, seconds=step.seconds)
        except Ended as how:
            self.flag(f"{step.name} {how}")
            return None
        self.steps.append(step)
        return reply

    def ask(self, *request: Any, seconds: float = PATIENCE) -> Any:
        worker = self.ready()
        try:
            return worker.ask(*request, seconds=seconds)
        except Ended:
            self.close()
            raise

    def ready(self) -> Connection:
        """A worker that has taken every step."""
        while not self.worker:
            self.host = self.cleanup.enter_context(self.new_host())
            self.worker = self.new_worker()
            self.take_again(self.worker)
        return self.worker

    def new_worker(self) -> Connection:
        worker = self.cleanup.enter_context(closing(Connection(self.host, self.answer)))
        own = self.unit.exercises.items()
        kinds = {name: each.kind for name, each in own if not each.kind.is_called}
        try:
            worker.ask("prepare", set(ROOTS), self.views, kinds)
        except Ended as how:
            raise ChildProcessError(f"its process {how}") from None
        return worker

    def answer(self, call: Any) -> Any:
        """A right helper runs in a confined worker too, since its arguments are the student's."""
        match call:
            case [str(name), str(arguments)] if name in self.helpers:
                self.answering = self.answering or self.new_worker()
                if name not in self.held:
                    self.answering.ask(
                        "hold", name, self.helpers[name].answer, self.helpers[name].contract
                    )
                    self.held.add(name)
                return self.answering.ask("answer", name, arguments)
        raise Ended("asked for an answer that it may not have")

    def take_again(self, worker: Connection) -> None:
        for step in self.steps:
            try:
                worker.ask(*step.request, seconds=step.seconds)
            except Ended as how:
                self.flag(f"{step.name} {how}")
                self.steps.remove(step)
                self.close()
                return

    def close(self) -> None:
        self.worker = None
        self.answering = None
        self.held = set()
        self.cleanup.close()
