"""Mark a download, several submissions at a time, each in a process of its own."""

import json
import math
import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from subprocess import DEVNULL
from threading import Event

from tqdm import tqdm

from ..checker.whole import BORROWED
from ..course.course import Course
from ..course.feedback import Result
from ..errors import InputError
from ..files.save import replace_file
from ..phrases import count
from ..running.process import MAX_MEMORY, supervise
from . import gradebook
from .download import BROKEN, Unpacker
from .history import OVERRIDE
from .job import DONE, EVENTS_FILE, PROGRAM, START, UNDEFINED, Job, is_in_a_cell
from .marks_table import MarksTable
from .names import own_name
from .roster import Roster
from .submission import Submission
from .submissions import submissions_in
from .upload import Upload, flag_unusual

WORKER = [sys.executable, "-P", "-m", f"{__package__}.worker"]
PATIENCE = 120  # seconds, for a step that is the kit's own and keeps its own limits
WORKER_SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg", "PYTHONDONTWRITEBYTECODE": ""}
APART = "What is changed in the --csv file does not reach the upload. Change its marks.csv too."
FEW_CHECKS = 0.25  # A program with no more than this share may have one fault that fails them all.
SAVE_EVERY = 5  # seconds. To save the table after each of a thousand rows would take minutes.
MAX_BESIDE = 20_000_000  # bytes, of a file that is copied for a submission to use


@dataclass(frozen=True)
class Ending:
    """The last step that a worker began, and what became of it."""

    step: str
    how: str


@dataclass(frozen=True)
class Outputs:
    """Where the results go."""

    csv: Path | None = None
    pages: Path | None = None
    report: Path | None = None
    upload: Path | None = None


@dataclass(frozen=True)
class Grader:
    """The settings of one run."""

    course: Course
    seed: int
    seconds: int  # for one statement
    lessons: list[int]  # those that are set, if the user has said
    roster: Roster | None
    regrade: bool = False  # over the marks that a person has given
    memory: int = MAX_MEMORY  # bytes, for one submission
    stopped: Event = field(default_factory=Event)

    def grade(self, download: Path, jobs: int, to: Outputs) -> None:
        """Mark every submission, and keep what is finished whatever happens."""
        earlier = MarksTable(to.csv, self.regrade)
        upload = None
        if to.upload and self.roster:
            upload = Upload(to.upload, self.roster, self.regrade)
        folders = to.pages, to.csv and to.csv.parent, to.report and to.report.parent
        for folder in filter(None, folders):
            folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as scratch:
            unpacker = Unpacker(Path(scratch), [p.resolve() for p in vars(to).values() if p])
            last = max(self.lessons, default=None)
            waiting = submissions_in(download, unpacker, self.course, last, self.roster)
            flag_unusual(waiting, self.roster, self.course)
            finished: list[Submission] = []
            say(f"Marking {count(len(waiting), 'submission')} with --seed {self.seed}.")
            with ThreadPoolExecutor(jobs) as pool:
                try:
                    marks = as_completed([pool.submit(self.mark, each) for each in waiting])
                    results = (mark.result() for mark in marks)
                    self.collect(results, waiting, finished, earlier, to)
                finally:
                    self.stopped.set()
                    pool.shutdown(cancel_futures=True)
                    self.close(waiting, finished, earlier, upload, to)
        if failed := sum(each.failed for each in finished):
            raise InputError(f"The grader failed on {failed}, which have no mark. See the notes.")

    def collect(
        self,
        results: Iterable[Submission],
        everyone: list[Submission],
        finished: list[Submission],
        earlier: MarksTable,
        to: Outputs,
    ) -> None:
        """Add each result to `finished` as it comes, with its page, and save the table at times."""
        names = gradebook.page_names(everyone)
        by_student = defaultdict(list)
        saved = -math.inf
        for each in tqdm(results, total=len(everyone), unit="submission"):
            finished.append(each)
            by_student[each.student].append(each)
            if to.csv and time.monotonic() - saved > SAVE_EVERY:
                with suppress(OSError):  # Excel may have it. The last save will tell.
                    earlier.merged(finished, names).save(to.csv)
                saved = time.monotonic()
            if to.pages and not each.failed:
                page = gradebook.page(each.student, by_student[each.student], self.seed)
                replace_file(to.pages / f"{names[each.student]}.html", page)

    def close(
        self,
        everyone: list[Submission],
        finished: list[Submission],
        earlier: MarksTable,
        upload: Upload | None,
        to: Outputs,
    ) -> None:
        """Write the results, and sum them up."""
        if len(finished) < len(everyone):
            say(f"Stopped after {len(finished)} of {len(everyone)}. Those rows are kept.")
        merged = earlier.merged(finished, {each.student for each in everyone})
        conflicts = merged.conflicts
        if to.csv or upload:
            print(gradebook.summary(finished))
        else:  # The table has the standard output to itself.
            print(merged.table.text(), end="")
            say(gradebook.summary(finished))
        if not finished:
            return
        if to.csv:
            merged.save(to.csv)
            with to.csv.with_suffix(".seeds.txt").open("a", encoding="utf-8") as log:
                rows = count(len(finished), "row")
                print(f"{datetime.now():%Y-%m-%d %H:%M}: {rows}, with --seed {self.seed}", file=log)
        if upload:
            apart = [APART] if merged.with_a_person_s_cells else []
            conflicts = [*conflicts, *apart, *self.write_upload(upload, everyone, finished)]
        self.list_for_a_person(finished, conflicts)
        if to.report:
            from .report import report

            replace_file(to.report, report(self.course.title, finished, self.seed))

    def write_upload(
        self, upload: Upload, everyone: list[Submission], finished: list[Submission]
    ) -> list[str]:
        """Write the marks of the students whose files are all finished, and give the conflicts."""
        done = set(map(id, finished))
        unfinished = {key for each in everyone if id(each) not in done for key in each.keys}
        whole = [each for each in finished if not unfinished & {*each.keys}]
        uploaded = upload.write(whole, self.lessons, self.course, self.seed)
        counted = ", ".join(map(str, uploaded.lessons)) or "those that each student handed in"
        print(f"The lessons that count: {counted}. To choose others, give --lesson.")
        return uploaded.conflicts

    def list_for_a_person(self, finished: list[Submission], conflicts: list[str]) -> None:
        for each in sorted((each for each in finished if each.doubtful), key=lambda s: s.student):
            say(f"Look at {each.student}: {gradebook.note_on(each) or 'a lesson is missing'}")
        for conflict in conflicts:
            say(f"Conflict: {conflict}")
        if conflicts and not self.regrade:
            say(OVERRIDE)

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


def say(message: str) -> None:
    tqdm.write(message, sys.stderr)
