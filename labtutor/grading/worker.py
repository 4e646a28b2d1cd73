"""Run one submission and its checks, as a process of its own that is given a job's folder."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import MagicMock, patch

from ..course.cells import read_code
from ..course.course import Course
from ..course.course_file import read_course
from ..explaining.program import check_program
from ..notebook.lesson import Lesson
from ..submissions.contents import shipped_cells
from ..submissions.download import BROKEN
from .job import DONE, PROGRAM, Events, Job, read_job
from .marking import Marker
from .notebook_run import NotebookRun


def mark_program(job: Job, course: Course, events: Events) -> None:
    """Tell the verdict of each of a program's checks."""
    events.may_begin(PROGRAM)
    for verdict in check_program(course.program(job.lesson, job.seed), Path(job.path)):
        call = verdict.call.partition("\nTo repeat it")[0]  # Its files will be gone.
        events.mark(verdict.name, replace(verdict, call=call))


def mark_notebook(job: Job, course: Course, events: Events) -> None:
    """Run a notebook, and tell the verdict on each exercise that has none yet."""
    replay = NotebookRun(events)
    marker = Marker(job, course, replay, events)
    # What only shows something, or checks it, does nothing here.
    sys.modules.update(dict.fromkeys(course.subject.views, MagicMock()))
    patch.object(Lesson, "__new__", MagicMock()).start()
    sys.path.insert(0, str(Path.cwd()))
    shipped = shipped_cells(course.lessons[job.lesson])
    replay.run_cells(read_code(Path(job.path)), shipped)
    for name in job.unmarked:
        events.mark(name, marker.best(name))


def work(folder: Path) -> int:
    """Do the job in a folder, and give the exit status."""
    job = read_job(folder)
    events = Events(folder, job)
    kit = Path(job.course_folder) if job.course_folder else None
    course = read_course(kit, job.course_file, [job.lesson])
    mark = mark_program if job.is_program else mark_notebook
    try:
        mark(job, course, events)
        events.tell(step=DONE)
    except Exception as error:
        events.tell(broken=f"{error}" or repr(error))
        return BROKEN
    return 0


if __name__ == "__main__":
    status = BROKEN
    try:
        status = work(Path(sys.argv.pop()))
    finally:
        os._exit(status)  # Threads that the notebook started would keep it alive.
