"""Mark one submission."""

import json
import os
import shutil
import sys
import tempfile
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL
from threading import Event

from ..course.course import Course
from ..explaining.program import BORROWED
from ..notebook.result import Result
from ..running.process import MAX_MEMORY, supervise
from ..submissions.download import BROKEN
from ..submissions.file_names import own_name
from ..submissions.record import Submission
from .job import DONE, EVENTS_FILE, PROGRAM, START, UNDEFINED, Job, is_in_a_cell

WORKER = [sys.executable, "-P", "-m", "labtutor.grading.worker"]
PATIENCE = 120  # seconds, for a step that is the kit's own and keeps its own limits
WORKER_SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg", "PYTHONDONTWRITEBYTECODE": ""}
FEW_CHECKS = 0.25  # A program with no more than this share may have one fault that fails them all.
MAX_BESIDE = 20_000_000  # bytes, of a file that is copied for a submission to use


@dataclass(frozen=True)
class Ending:
    """The last step that a worker began, and what became of it."""

    step: str
    how: str


@dataclass(frozen=True)
class Grader:
    """The settings under which submissions are marked."""

    course: Course
    seed: int
    seconds: int  # for one statement
    memory: int = MAX_MEMORY  # bytes, for one submission
    stopped: Event = field(default_factory=Event)

    def mark(self, each: Submission) -> Submission:
        """Run the cells and then the checks. After a step that hangs, start again without it."""
        skipped: dict[str, str] = {}
        try:
            while unmarked := [name for name in each.points if name not in each.marks]:
                ending = self.start(each, unmarked, skipped)
                if ending.step in skipped or ending.step in (START, PROGRAM):
                    raise ChildProcessError(f"its process {ending.how}")
                if ending.step != DONE:
                    skipped[ending.step] = ending.how
                    each.flag(f"{ending.step.split('/')[0]} {ending.how}")
        except (OSError, ValueError) as error:
            each.marks = {}
            each.failed = True
            each.flag(f"not marked, because the grader failed: {error}")
        if any(mark.mistake == BORROWED for mark in each.marks.values()):
            each.flag(f"no marks: it {BORROWED}")
        reasons = {mark.error for mark in each.marks.values() if not mark.tried}
        is_in_ruins = each.is_program and each.score <= FEW_CHECKS * each.out_of
        if reasons - {"", UNDEFINED} or is_in_ruins:
            each.doubtful = True
        return each

    def start(self, each: Submission, unmarked: list[str], skipped: dict[str, str]) -> Ending:
        """Get as far as one worker can."""
        assert each.lesson is not None  # Only a lesson has points to mark.
        with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            home = scratch / "home"
            Job(
                path=str(self.furnish(home, each)),
                is_program=each.is_program,
                lesson=each.lesson,
                course_folder=str(self.course.folder) if self.course.folder else None,
                course_file=str(self.course.file) if self.course.file else None,
                seed=self.seed,
                unmarked=unmarked,
                skipped=skipped,
            ).save(scratch)
            return self.run_worker(each, scratch, home)

    def furnish(self, home: Path, each: Submission) -> Path:
        """Make a folder of all that a submission may use, and give the path of its own copy."""
        home.mkdir()
        for folder in self.course.subject.folders:
            shutil.copytree(folder, home / folder.name, copy_function=shutil.copyfile)
        own = own_name(Path(each.file).name)
        needed = self.course.own_files([] if each.lesson is None else [each.lesson])
        for name, path in needed.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, home / name)
        for name, path in (each.beside | {own: each.path}).items():
            if path.is_file() and (path == each.path or path.stat().st_size < MAX_BESIDE):
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, home / name)
        return home / own

    def run_worker(self, each: Submission, scratch: Path, home: Path) -> Ending:
        """Watch a worker do the job in `scratch`, and keep the marks and notes that it tells."""
        events = scratch / EVENTS_FILE

        def allowance() -> tuple[object, int]:
            if self.stopped.is_set():
                raise CancelledError
            told = events.read_bytes()
            return len(told), self.seconds if is_in_a_cell(told) else max(PATIENCE, self.seconds)

        env = os.environ | WORKER_SETTINGS | dict.fromkeys(("IPYTHONDIR", "TMPDIR"), str(scratch))
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), DEVNULL)
        command = [*WORKER, str(scratch)]
        status, why = supervise(command, allowance, self.memory, cwd=home, env=env, **quiet)
        allowance()  # Ctrl-C reaches the worker too, and is no fault of the student's.
        step = START
        broken = "it could not write to the disk"
        for event in map(json.loads, events.read_bytes().splitlines()):
            step = event.get("step", step)
            broken = event.get("broken", broken)
            if "mark" in event:
                mark = Result(**event["mark"], _draw=self.course.subject.picture)
                each.marks[event["name"]] = mark
            elif "note" in event and event["note"] not in each.notes:
                each.notes.append(event["note"])
        if status == BROKEN or not shutil.disk_usage(scratch).free:
            raise ChildProcessError(broken)
        return Ending(step, why or "made Python end")
