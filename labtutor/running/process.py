"""Run a process under limits, and leave none of its children behind."""

import os
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

MAX_MEMORY = 1_500_000_000  # bytes, for a process and all that it starts
TICK = 0.1  # seconds


def supervise(
    command: Sequence[str | Path],
    allowance: Callable[[], tuple[object, float]],
    room: int = MAX_MEMORY,
    **options: Any,
) -> tuple[int, str]:
    """The exit status, and why the process was stopped, if it was.

    `allowance()` names the step that it has reached, and the seconds that this may take. Working
    and idling count, but waiting for a core, or for a sleeping computer, does not.
    """
    # A process that has cut loose from its parent is known by this in its environment.
    mark = f"LABTUTOR_{secrets.token_hex(8).upper()}"
    older = set(psutil.pids())
    options["env"] = options.get("env", os.environ) | {mark: "1"}
    process = psutil.Popen(command, **options)
    family: set[psutil.Process] = {process}
    reached = None
    charged = 0.0
    worked = 0.0
    why = ""
    try:
        while not why:
            for _ in range(20):
                if process.poll() is not None:
                    return process.returncode, ""
                time.sleep(TICK / 20)
            with suppress(psutil.Error):
                family.update(process.children(recursive=True))
            memory, work = map(sum, zip(*map(usage, family), strict=True))
            step, seconds = allowance()
            spent = min(work - worked, TICK) if work > worked else TICK
            charged = charged + spent if step == reached else 0
            reached = step
            worked = work
            if memory > room:
                why = f"used over {room / 1e9} GB of memory"
            elif charged > seconds:
                why = f"did not finish in {seconds} s"
        return 1, why
    finally:
        kill_all(family, mark, older)
        process.wait()


def kill_all(family: set[psutil.Process], mark: str, older: set[int]) -> None:
    """Kill the family and all that has the mark. Look again, for one may have just had a child."""
    killed: set[int] = set()
    for _ in range(10):
        before = len(killed)
        for pid in set(psutil.pids()) - older - killed:
            with suppress(psutil.Error, OSError):
                each = psutil.Process(pid)
                if each in family or each.ppid() in killed or mark in each.environ():
                    each.kill()
                    killed.add(pid)
        if len(killed) == before:
            return


def usage(process: psutil.Process) -> tuple[float, float]:
    """The memory and the processor time that a process has used."""
    with suppress(psutil.Error):
        return process.memory_info().rss, sum(process.cpu_times()[:2])
    return 0, 0
