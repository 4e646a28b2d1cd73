"""Run a process in a scratch folder under limits, and leave none of its children behind."""

import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

MAX_MEMORY = 1_500_000_000  # bytes, for a process and all that it starts
TICK = 0.1  # seconds


def supervise(
    command: Sequence[str | Path],
    folder: Path,
    seconds: float,
    progress: Callable[[], object] = lambda: None,
    **options: Any,
) -> tuple[int, str]:
    """The exit status, and why the process was stopped, if it was.

    It may take `seconds` between any two changes of `progress()`. Working and idling count, but
    waiting for a core, or for a sleeping computer, does not.
    """
    process = psutil.Popen(command, cwd=folder, **options)
    family: set[psutil.Process] = {process}
    reached, charged, worked, why = progress(), 0.0, 0.0, ""
    try:
        while not why:
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                return process.wait(TICK) or 0, ""
            with suppress(psutil.Error):
                family.update(process.children(recursive=True))
            memory, work = map(sum, zip(*map(usage, family), strict=True))
            charged, worked = charged + (work - worked if work > worked else TICK), work
            if (now := progress()) != reached:
                reached, charged = now, 0
            if memory > MAX_MEMORY:
                why = f"used over {MAX_MEMORY / 1e9} GB of memory"
            elif charged > seconds:
                why = f"did not finish in {seconds} s"
        return 1, why
    finally:
        # A process that has cut loose from its parent is known by its working folder.
        for each in psutil.process_iter(["cwd"]):
            if each in family or Path(each.info["cwd"] or "").is_relative_to(folder.resolve()):
                with suppress(psutil.Error):
                    each.kill()
        process.wait()


def usage(process: psutil.Process) -> tuple[float, float]:
    """The memory and the processor time that a process has used."""
    with suppress(psutil.Error):
        return process.memory_info().rss, sum(process.cpu_times()[:2])
    return 0, 0
