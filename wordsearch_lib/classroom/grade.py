"""Mark a download, several submissions at a time, each in a process of its own."""

import json
import os
import shutil
import sys
import tempfile
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from subprocess import DEVNULL
from threading import Event

from tqdm import tqdm

from ..course.feedback import Result
from ..course.material import Course
from ..files.save import replace_file
from ..files.shipped import PUZZLES
from ..grid import PuzzleError, count
from ..running.process import supervise
from . import gradebook
from .download import BROKEN, Unpacker
from .roster import Roster
from .submissions import Submission, own_name, submissions_in
from .tables import Table
from .upload import Upload, flag_unusual, owner

WORKER = [sys.executable, "-P", "-m", f"{__package__}.worker"]
PATIENCE = 120  # seconds, for a step that is the kit's own and keeps its own limits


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
    stopped: Event = field(default_factory=Event)

    def grade(self, download: Path, jobs: int, to: Outputs) -> None:
        """Mark every submission, and keep what is finished whatever happens."""
        earlier = gradebook.earlier_marks(to.csv)
        upload = Upload(to.upload, self.roster) if to.upload and self.roster else None
        folders = to.pages, to.csv and to.csv.parent, to.report and to.report.parent
        for folder in filter(None, folders):
            folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as scratch:
            unpacker = Unpacker(Path(scratch), [p.resolve() for p in vars(to).values() if p])
            last = max(self.lessons, default=None)
            waiting = submissions_in(download, unpacker, self.course, last)
            flag_unusual(waiting, self.roster, self.course)
            names, finished = gradebook.page_names(waiting), list[Submission]()
            say(f"Marking {count(len(waiting), 'submission')} with --seed {self.seed}.")
            with ThreadPoolExecutor(jobs) as pool:
                try:
                    marks = as_completed([pool.submit(self.mark, each) for each in waiting])
                    for mark in tqdm(marks, total=len(waiting), unit="submission"):
                        finished.append(each := mark.result())
                        with suppress(OSError):  # Excel may have it. The last save will tell.
                            if to.csv:
                                replace_file(to.csv, gradebook.table(earlier, finished).data())
                        if to.pages and not each.failed:
                            own = [other for other in finished if other.student == each.student]
                            page = gradebook.page(each.student, own, self.seed)
                            replace_file(to.pages / f"{names[each.student]}.html", page)
                finally:
                    self.stopped.set()
                    pool.shutdown(cancel_futures=True)
                    self.close(waiting, finished, earlier, upload, to)
        if failed := sum(each.failed for each in finished):
            raise PuzzleError(f"The grader failed on {failed}, which have no mark. See the notes.")

    def close(
        self,
        everyone: list[Submission],
        finished: list[Submission],
        earlier: Table,
        upload: Upload | None,
        to: Outputs,
    ) -> None:
        """Write the results, and sum them up."""
        if len(finished) < len(everyone):
            say(f"Stopped after {len(finished)} of {len(everyone)}. Those rows are kept.")
        table, to_output = gradebook.table(earlier, finished), not to.csv and not upload
        print(table.text() if to_output else "", end="")
        (say if to_output else print)(gradebook.summary(finished))
        if not finished:
            return
        if to.csv:
            replace_file(to.csv, table.data())
            with to.csv.with_suffix(".seeds.txt").open("a", encoding="utf-8") as log:
                rows = count(len(finished), "row")
                print(f"{datetime.now():%Y-%m-%d %H:%M}: {rows}, with --seed {self.seed}", file=log)
        if upload:
            done = set(map(id, finished))
            unfinished = {owner(each) for each in everyone if id(each) not in done}
            whole = [each for each in finished if owner(each) not in unfinished]
            lessons = upload.write(whole, self.lessons, self.course, self.seed)
            counted = ", ".join(map(str, lessons)) or "those that each student handed in"
            print(f"The lessons that count: {counted}. To choose others, give --lesson.")
            for each in sorted((each for each in whole if each.doubtful), key=lambda s: s.student):
                say(f"Look at {each.student}: {'; '.join(each.notes) or 'a lesson is missing'}")
        if to.report:
            from .report import report

            replace_file(to.report, report(self.course.title, finished, self.seed))

    def mark(self, each: Submission) -> Submission:
        """Run the cells and then the checks. After a step that hangs, start again without it."""
        skipped: dict[str, str] = {}
        try:
            while unmarked := [name for name in each.points if name not in each.marks]:
                step, why = self.start(each, unmarked, skipped)
                if step in skipped or step in ("start", "the program"):
                    raise ChildProcessError(f"its process {why}")
                if step:
                    skipped[step] = why
                    each.flag(f"{step.split('/')[0]} {why}")
        except (OSError, ValueError) as error:
            each.marks, each.failed = {}, True
            each.flag(f"not marked, because the grader failed: {error}")
        if any(mark.error == "it comes from the kit" for mark in each.marks.values()):
            each.doubtful = True
        return each

    def start(
        self, each: Submission, unmarked: list[str], skipped: dict[str, str]
    ) -> tuple[str, str]:
        """Get as far as one worker can. Returns the step that ended it, if any, and how."""
        with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as scratch:
            home, events = Path(scratch, "home"), Path(scratch, "events")
            shutil.copytree(PUZZLES, home / "puzzles", copy_function=shutil.copyfile)
            own = {own_name(Path(each.file).name): each.path}
            for name, path in (each.beside | own).items():
                if path.is_file() and (path == each.path or path.stat().st_size < 20_000_000):
                    (home / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, home / name)
            job = {"lesson": each.lesson, "path": str(home / next(iter(own))), "seed": self.seed}
            job |= {"course": str(self.course.file or "") or None, "is_program": each.is_program}
            text = json.dumps(job | {"unmarked": unmarked, "skipped": skipped})
            Path(scratch, "job").write_text(text, encoding="utf-8")
            events.touch()

            def allowance() -> tuple[object, int]:
                if self.stopped.is_set():
                    raise CancelledError
                told = events.read_bytes()
                in_a_cell = told.rpartition(b'{"step": "')[2].startswith(b"code cell")
                return len(told), self.seconds if in_a_cell else max(PATIENCE, self.seconds)

            env = os.environ | dict.fromkeys(("IPYTHONDIR", "TMPDIR"), scratch)
            quiet = dict.fromkeys(("stdin", "stdout", "stderr"), DEVNULL)
            env |= {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg", "PYTHONDONTWRITEBYTECODE": ""}
            status, why = supervise([*WORKER, scratch], allowance, cwd=home, env=env, **quiet)
            allowance()  # Ctrl-C reaches the worker too, and is no fault of the student's.
            step, broken = "start", "it could not write to the disk"
            for event in map(json.loads, events.read_bytes().splitlines()):
                step, broken = event.get("step", step), event.get("broken", broken)
                if "mark" in event:
                    each.marks[event["name"]] = Result(**event["mark"])
                elif "note" in event and event["note"] not in each.notes:
                    each.notes.append(event["note"])
            if status == BROKEN or not shutil.disk_usage(scratch).free:
                raise ChildProcessError(broken)
        return step, why or "made Python end"


def say(message: str) -> None:
    tqdm.write(message, sys.stderr)
