"""Mark a folder of submissions, several at a time, each in a process of its own."""

import json
import os
import shutil
import sys
import tempfile
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL
from threading import Event

from tqdm import tqdm

from ..course.feedback import Result
from ..course.material import Course
from ..files.shipped import PUZZLES
from ..grid import count
from ..running.process import supervise
from . import gradebook
from .submissions import Submission, submissions_in

WORKER = [sys.executable, "-P", "-m", f"{__package__}.worker"]


@dataclass(frozen=True)
class Grader:
    """The settings of one run."""

    course: Course
    seed: int
    seconds: int  # for one statement
    stopped: Event = field(default_factory=Event)

    def grade(self, folder: Path, jobs: int, csv: Path | None, pages: Path | None) -> None:
        """Mark every submission. The files are brought up to date after each one."""
        waiting = submissions_in(folder, self.course, [p.resolve() for p in (csv, pages) if p])
        book = gradebook.Gradebook(waiting, csv, pages)
        tqdm.write(
            f"Marking {count(len(waiting), 'submission')} with --seed {self.seed}.", sys.stderr
        )
        with ThreadPoolExecutor(jobs) as pool:
            try:
                marks = as_completed([pool.submit(self.mark, each) for each in waiting])
                for mark in tqdm(marks, total=len(waiting), unit="notebook"):
                    with suppress(OSError):  # Excel may have the file. The last save will tell.
                        book.add(mark.result())
            finally:
                self.stopped.set()
                pool.shutdown(cancel_futures=True)
                book.close()

    def mark(self, submission: Submission) -> Submission:
        """Run the cells and then the checks. After a step that hangs, start again without it."""
        skipped: list[str] = []
        while unmarked := [name for name in submission.scores if name not in submission.marks]:
            step, why = self.start(submission, unmarked, skipped)
            if step in unmarked:
                submission.marks[step] = Result(step, False, advice=f"It {why}.", error=f"it {why}")
            elif step in skipped or step == "start":
                submission.notes.append(f"the grader could not run it: it {why}")
                break
            elif step:
                submission.notes.append(f"{step.split('/')[0]} {why}")
                skipped.append(step)
        return submission

    def start(self, each: Submission, unmarked: list[str], skipped: list[str]) -> tuple[str, str]:
        """Get as far as one worker can. Returns the step that ended it, if any, and how."""
        with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as scratch:
            home, events = Path(scratch, "home"), Path(scratch, "events")
            shutil.copytree(PUZZLES, home / "puzzles")
            job = {"lesson": each.lesson, "cells": each.cells, "seed": self.seed}
            job |= {"unmarked": unmarked, "skipped": skipped}
            Path(scratch, "job").write_text(json.dumps(job), encoding="utf-8")
            events.touch()

            def progress() -> tuple[int, int]:
                if self.stopped.is_set():
                    raise CancelledError
                return events.stat().st_size, self.seconds

            env = os.environ | {"IPYTHONDIR": scratch, "OPENBLAS_NUM_THREADS": "1"}
            quiet = dict.fromkeys(("stdin", "stdout", "stderr"), DEVNULL)
            _, why = supervise([*WORKER, scratch], progress, cwd=home, env=env, **quiet)
            progress()  # Ctrl-C reaches the worker too, and is no fault of the student's.
            step = "start"
            for event in map(json.loads, events.read_bytes().splitlines()):
                step = event.get("step", step)
                if "mark" in event:
                    each.marks[event["name"]] = Result(**event["mark"])
                elif "note" in event and event["note"] not in each.notes:
                    each.notes.append(event["note"])
        return step, why or "made Python end"
