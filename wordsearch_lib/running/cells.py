"""Limits for a notebook's own cells, which run at full speed and so cannot be traced."""

import _thread
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil

MAX_CHARACTERS, MAX_LINES = 200_000, 5000  # printed by one cell
MAX_GROWTH = 1_000_000_000  # bytes
CAPPED = (
    "\n[This cell has printed so much that the rest is hidden, to keep your browser alive. If it "
    "is still running, it may be in an endless loop: press the square button to stop it.]\n"
)


class Cap:
    """Stands in for a stream's `write` while one cell runs."""

    def __init__(self, write: Any) -> None:
        self.write, self.used = write, 0.0

    def __call__(self, text: str) -> int:
        if self.used < 1:
            self.write(text[:MAX_CHARACTERS])
            self.used += len(text) / MAX_CHARACTERS + text.count("\n") / MAX_LINES
            if self.used >= 1:
                self.write(CAPPED)
        return len(text)


def cap_the_next_cell(info: object = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        write: Any = stream.write
        vars(stream)["write"] = Cap(write.write if isinstance(write, Cap) else write)


def cap_what_cells_print() -> None:
    """In a notebook, hide what a cell prints past a limit. IPython registers this only once."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel") and shell:
        shell.events.register("pre_run_cell", cap_the_next_cell)


@contextmanager
def interrupted_after(seconds: float) -> Iterator[threading.Event]:
    """Interrupt the block after so much processor time, or memory. The event says that we did."""
    done, fired, process = threading.Event(), threading.Event(), psutil.Process()
    deadline, most = time.process_time() + seconds, process.memory_info().rss + MAX_GROWTH

    def watch() -> None:
        while not done.wait(0.1):
            if time.process_time() > deadline or process.memory_info().rss > most:
                fired.set()
                _thread.interrupt_main()  # It needs no signal from the system.

    if threading.current_thread() is threading.main_thread():
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield fired
    finally:
        done.set()
