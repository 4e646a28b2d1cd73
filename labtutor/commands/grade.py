"""Mark a download, several submissions at a time, and write what the user has asked for."""

import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import InputError
from ..files.save import replace_file
from ..grading.grader import Grader
from ..lms.update import Updater
from ..lms.upload import flag_unusual, how_to_upload
from ..phrases import count
from ..results.by_hand import write_pages
from ..results.copies import warn_of_workbooks
from ..results.marks_file import plain_table
from ..results.notes import note_on
from ..results.page_folder import PageFolder
from ..results.report import report
from ..results.store import csv_with
from ..results.summary import summary
from ..submissions.download import Unpacker
from ..submissions.find import submissions_in
from ..submissions.record import Submission
from ..submissions.roster import Roster

REGRADE = "To replace the overrides, give --regrade."
NEEDS_A_TABLE = "Some answers are to be marked by hand. For a page of them, give --csv."
BETWEEN_SAVES = 20  # times as long as a save takes. Each finished row is saved, if that is quick.
TICK = 0.1  # seconds between looks at the progress


@dataclass(frozen=True)
class Outputs:
    """Where the results go."""

    csv: Path | None = None
    pages: Path | None = None
    report: Path | None = None
    upload: Path | None = None

    def absolute(self) -> "Outputs":
        return Outputs(**{name: path and path.absolute() for name, path in vars(self).items()})

    def make_folders(self) -> None:
        parents = [path.parent for path in (self.csv, self.report) if path]
        for folder in filter(None, [self.pages, self.upload, *parents]):
            folder.mkdir(parents=True, exist_ok=True)


@dataclass(frozen=True)
class GradingRun:
    """One run of `grade`."""

    grader: Grader
    lessons: list[int]  # those that are set, if the user has said
    roster: Roster | None
    regrade: bool = False  # over the overrides

    def grade(self, download: Path, jobs: int, to: Outputs) -> None:
        """Mark every submission, and keep what is finished whatever happens."""
        download = download.absolute()  # The grader may change the working folder.
        to = to.absolute()
        with self.grader:  # It may refuse, and then nothing has been written.
            self.grade_here(download, jobs, to)

    def grade_here(self, download: Path, jobs: int, to: Outputs) -> None:
        to.make_folders()
        course = self.grader.course
        updater = Updater(to.csv, to.upload, self.roster, course, self.regrade)
        updater.check()
        if to.csv:
            warn_of_workbooks(to.csv)
        with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as scratch:
            unpacker = Unpacker(Path(scratch), [p.resolve() for p in vars(to).values() if p])
            last = max(self.lessons, default=None)
            everyone = submissions_in(download, unpacker, course, last, self.roster)
            work = {(each.student, each.work) for each in everyone}
            if to.upload and not to.csv and (csv := csv_with(work, to.upload)):
                say(f"{csv.name} has marks for this work, so its overrides count too.")
                updater.csv = csv
            flag_unusual(everyone, self.roster, course)
            say(f"Marking {count(len(everyone), 'submission')} with --seed {self.grader.seed}.")
            writer = Writer(self, to, updater, everyone)
            finished: list[Submission] = []
            try:
                self.mark_all(everyone, jobs, finished, writer.save)
            finally:
                writer.close(finished)
        if failed := sum(each.failed for each in finished):
            raise InputError(f"The grader failed on {failed}, which have no mark. See the notes.")

    def mark_all(
        self,
        everyone: list[Submission],
        jobs: int,
        finished: list[Submission],
        save: Callable[[list[Submission]], None],
    ) -> None:
        """Add each submission to `finished` as it is marked, and save them at times."""
        with ThreadPoolExecutor(jobs) as pool, progress_bar(len(everyone)) as bar:
            try:
                waiting = {pool.submit(self.mark, each, finished) for each in everyone}
                next_save = 0.0
                while waiting:
                    done, waiting = wait(waiting, TICK, "FIRST_EXCEPTION")
                    for future in done:
                        future.result()
                    bar.update(len(done))
                    if waiting and (began := time.monotonic()) > next_save:
                        save(list(finished))
                        next_save = time.monotonic() + BETWEEN_SAVES * (time.monotonic() - began)
            finally:
                self.grader.stopped.set()
                pool.shutdown(cancel_futures=True)

    def mark(self, each: Submission, finished: list[Submission]) -> None:
        self.grader.mark(each)
        if not self.grader.stopped.is_set():  # Ctrl-C may have cut its marking short.
            finished.append(each)


class Writer:
    """Writes a run's results, as they come and at its end."""

    def __init__(
        self, run: GradingRun, to: Outputs, updater: Updater, everyone: list[Submission]
    ) -> None:
        self.run = run
        self.to = to
        self.updater = updater
        self.everyone = everyone
        self.seed = run.grader.seed
        self.pages = to.pages and PageFolder(to.pages, everyone, self.seed)
        self.conflicts_said = 0

    def save(self, finished: list[Submission]) -> None:
        """Keep what is finished so far."""
        if len(finished) > len(self.updater.marked):
            with suppress(OSError, InputError):  # Excel may have a file. The last save will tell.
                ledger = self.updater.update(self.everyone, finished)
                if self.pages:
                    self.pages.add(ledger, self.updater.marked)
            self.say_conflicts()

    def close(self, finished: list[Submission]) -> None:
        """Write the results, and sum them up."""
        if len(finished) < len(self.everyone):
            say(f"Stopped after {len(finished)} of {len(self.everyone)}. Those rows are kept.")
        if not finished:
            return
        try:
            self.write(finished)
        finally:
            for each in sorted(finished, key=lambda each: each.student):
                if each.doubtful:
                    say(f"Look at {each.student}: {note_on(each) or 'a lesson is missing'}")
            self.say_conflicts()
        if self.updater.conflicts and not self.run.regrade:
            say(REGRADE)

    def write(self, finished: list[Submission]) -> None:
        to = self.to
        done = self.updater.finish(self.everyone, finished, self.run.lessons, self.seed)
        marked = self.updater.marked
        text = summary(finished, [done.ledger.entries[id] for id in marked])
        if to.csv or to.upload:
            print(text)
        else:  # The table has the standard output to itself.
            print(plain_table(done.ledger).text(), end="")
            say(text)
        if to.upload and not self.run.lessons:
            counted = ", ".join(map(str, done.lessons)) or "those that each student handed in"
            print(f"The lessons that count: {counted}. To choose others, give --lesson.")
        if to.upload and self.run.roster:
            print(how_to_upload(to.upload, self.run.roster))
        if to.csv:
            log_seed(to.csv, len(finished), self.seed)
            course = self.run.grader.course
            for path in write_pages(to.csv, course, marked, done.ledger):
                print(f"To mark by hand, open {path}")
        elif any(each.written for each in finished):
            say(NEEDS_A_TABLE)
        if self.pages:
            self.pages.renew(done.ledger, marked)
        if to.report:
            title = self.run.grader.course.title
            replace_file(to.report, report(title, marked, done.ledger, self.seed))

    def say_conflicts(self) -> None:
        for conflict in self.updater.conflicts[self.conflicts_said :]:
            say(f"Conflict: {conflict.name}: {conflict.text}")
        self.conflicts_said = len(self.updater.conflicts)


def progress_bar(total: int) -> "tqdm[Any]":
    return tqdm(total=total, unit="submission", disable=None)  # It shows only in a terminal.


def log_seed(csv: Path, rows: int, seed: int) -> None:
    with csv.with_suffix(".seeds.txt").open("a", encoding="utf-8") as log:
        print(
            f"{datetime.now():%Y-%m-%d %H:%M}: {count(rows, 'row')}, with --seed {seed}", file=log
        )


def say(message: str) -> None:
    tqdm.write(message, sys.stderr)
