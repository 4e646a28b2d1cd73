"""Mark a download, several submissions at a time, each in a process of its own."""

import math
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from tqdm import tqdm

from ..errors import InputError
from ..files.save import replace_file
from ..grading.grader import Grader
from ..lms.upload import Upload, flag_unusual
from ..phrases import count
from ..results import gradebook
from ..results.history import OVERRIDE
from ..results.marks_table import MarksTable
from ..submissions.download import Unpacker
from ..submissions.find import submissions_in
from ..submissions.record import Submission
from ..submissions.roster import Roster

APART = "What is changed in the --csv file does not reach the upload. Change its marks.csv too."
SAVE_EVERY = 5  # seconds. To save the table after each of a thousand rows would take minutes.


@dataclass(frozen=True)
class Outputs:
    """Where the results go."""

    csv: Path | None = None
    pages: Path | None = None
    report: Path | None = None
    upload: Path | None = None


@dataclass(frozen=True)
class GradingRun:
    """One run of `grade`."""

    grader: Grader
    lessons: list[int]  # those that are set, if the user has said
    roster: Roster | None
    regrade: bool = False  # over the marks that a person has given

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
            waiting = submissions_in(download, unpacker, self.grader.course, last, self.roster)
            flag_unusual(waiting, self.roster, self.grader.course)
            finished: list[Submission] = []
            say(f"Marking {count(len(waiting), 'submission')} with --seed {self.grader.seed}.")
            with ThreadPoolExecutor(jobs) as pool:
                try:
                    marks = as_completed([pool.submit(self.grader.mark, each) for each in waiting])
                    results = (mark.result() for mark in marks)
                    self.collect(results, waiting, finished, earlier, to)
                finally:
                    self.grader.stopped.set()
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
                page = gradebook.page(each.student, by_student[each.student], self.grader.seed)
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
                print(
                    f"{datetime.now():%Y-%m-%d %H:%M}: {rows}, with --seed {self.grader.seed}",
                    file=log,
                )
        if upload:
            apart = [APART] if merged.with_a_person_s_cells else []
            conflicts = [*conflicts, *apart, *self.write_upload(upload, everyone, finished)]
        self.list_for_a_person(finished, conflicts)
        if to.report:
            from ..results.report import report

            replace_file(to.report, report(self.grader.course.title, finished, self.grader.seed))

    def write_upload(
        self, upload: Upload, everyone: list[Submission], finished: list[Submission]
    ) -> list[str]:
        """Write the marks of the students whose files are all finished, and give the conflicts."""
        done = set(map(id, finished))
        unfinished = {key for each in everyone if id(each) not in done for key in each.keys}
        whole = [each for each in finished if not unfinished & {*each.keys}]
        uploaded = upload.write(whole, self.lessons, self.grader.course, self.grader.seed)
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


def say(message: str) -> None:
    tqdm.write(message, sys.stderr)
