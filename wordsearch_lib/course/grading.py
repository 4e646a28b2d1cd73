"""Mark submissions, several at a time, each in a kernel of its own."""

import asyncio
import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .exercises import LESSONS
from .kernels import Died, fresh_kernel
from .submissions import Submission, shipped_cells, trimmed

MAX_STARTS = 12  # kernels for one submission
MARKING = "import wordsearch_lib.course.marking as _marking; _marking."


@dataclass(frozen=True)
class Grader:
    """The settings of one run."""

    seed: int
    seconds: int  # for one of the student's cells, or one check
    pictures: bool

    def grade(
        self, submissions: list[Submission], jobs: int, done: Callable[[Submission], None]
    ) -> None:
        """Mark every submission, and call `done` with each as it finishes."""
        waiting = iter(submissions)

        async def work() -> None:
            for submission in waiting:
                try:
                    await self.mark(submission)
                except Died as death:
                    submission.notes.append(f"{death}: look at this one yourself")
                except Exception as error:
                    submission.notes.append(f"the grader could not run it: {error!r}")
                done(submission)

        async def work_together() -> None:
            async with asyncio.TaskGroup() as group:
                for _ in range(jobs):
                    group.create_task(work())

        # ZeroMQ needs a selector loop, which is not the default on Windows.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(work_together())

    async def mark(self, submission: Submission) -> None:
        """Run the cells and then the checks. After one that hangs, start again without it."""
        if submission.lesson is None:
            return
        shipped = shipped_cells(submission.lesson)
        cells = {i: trimmed(c, c in shipped) for i, c in enumerate(submission.cells, 1)}
        for _ in range(MAX_STARTS):
            try:
                if await self.one_start(submission, submission.lesson, cells):
                    return
            except RuntimeError:  # The kernel did not start, as when another took its port.
                continue
        raise Died(f"it hung, or its kernel did not start, {MAX_STARTS} times")

    async def one_start(self, submission: Submission, lesson: int, cells: dict[int, str]) -> bool:
        """Get as far as one kernel can. Returns whether that was the end."""
        async with fresh_kernel() as execute:
            if error := await execute(MARKING + "prepare()", 120):
                raise ImportError(f"the kit does not load in the kernel: {error}")
            for i, code in cells.items():
                ours = submission.cells[i - 1] in shipped_cells(lesson)
                seconds = self.seconds * (6 if ours else 1)  # Lesson 5 has slow cells of its own.
                try:
                    error = code.strip() and await execute(code, seconds)
                except TimeoutError:
                    less = trimmed(code, False, definitions_only=True)
                    cells[i] = "" if less == code else less
                    submission.notes.append(f"code cell {i} did not finish in {seconds} s")
                    return False
                except Died as death:
                    raise Died(f"{death}, in code cell {i}") from None
                if (
                    error
                    and not ours
                    and (note := f"code cell {i} raised {error}") not in submission.notes
                ):
                    submission.notes.append(note)
            for name in [name for name in LESSONS[lesson] if name not in submission.marks]:
                with tempfile.TemporaryDirectory() as folder:
                    path = Path(folder, "mark.json")
                    call = f"mark({lesson}, {name!r}, {self.seed}, {self.pictures}, {str(path)!r})"
                    try:
                        error = await execute(MARKING + call, max(self.seconds, 20))
                    except (TimeoutError, Died) as failure:
                        submission.marks[name] = {"note": str(failure) or "never finishes"}
                        return len(submission.marks) == len(LESSONS[lesson])
                    broke: dict[str, object] = {"note": f"the check stopped with {error}"}
                    submission.marks[name] = (
                        json.loads(path.read_bytes()) if path.exists() else broke
                    )
        return True
