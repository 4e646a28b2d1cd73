"""Run a process under limits, and leave none of its children behind."""

import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from .host import Host

TICK = 0.1  # seconds
POLL = 0.005  # seconds


class Process:
    """A process and all that it starts. Closing it kills them."""

    def __init__(self, command: Sequence[str | Path], host: Host, **streams: Any) -> None:
        self.host = host
        # A process that has cut loose from its parent is known by this in its environment.
        self.mark = f"LABTUTOR_{secrets.token_hex(8).upper()}"
        self.older = set(psutil.pids())
        env = {**host.env, self.mark: "1"}
        self.popen = psutil.Popen(
            command, cwd=host.folder, env=env, preexec_fn=host.confine, **streams
        )
        self.family: set[psutil.Process] = {self.popen}
        self.worked = 0.0  # seconds of processor time, at the latest look

    def watch(self, is_done: Callable[[float], bool], seconds: float) -> str:
        """Wait until it `is_done`, which may take the time that it is given to say. If the process
        passes a limit first, the result says which.

        Working and idling count, but waiting for a core, or for a sleeping computer, does not.
        """
        charged = 0.0
        while True:
            done = is_done(TICK)
            if self.host.cancelled.is_set():
                raise CancelledError
            with suppress(psutil.Error):
                self.family.update([] if done else self.popen.children(recursive=True))
            memory, work = self.usage()
            charged += min(work - self.worked, TICK) if work > self.worked else TICK
            self.worked = work
            if memory > self.host.memory:
                return f"used over {self.host.memory / 1e9} GB of memory"
            if done:
                return ""
            if charged > seconds:
                return f"did not finish in {seconds} s"

    def has_ended(self, within: float) -> bool:
        for _ in range(round(within / POLL)):
            if self.popen.poll() is not None:
                return True
            time.sleep(POLL)
        return False

    def usage(self) -> tuple[float, float]:
        """The memory that the family holds, and the processor time that it has used."""
        memory, work = map(sum, zip(*map(usage, self.family), strict=True))
        return memory, work

    def close(self) -> None:
        kill_all(self.family, self.mark, self.older)
        self.popen.wait()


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
