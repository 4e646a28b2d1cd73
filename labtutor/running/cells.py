"""Limits for a notebook's own cells, which run at full speed and so cannot be traced."""

import _thread
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .browser import IN_BROWSER, memory_used
from .source import ipython_shell

MAX_CHARACTERS = 200_000  # printed by one cell
MAX_LINES = 5000
MAX_GROWTH = 1_000_000_000  # bytes
TO_STOP = "wait, and it will be stopped" if IN_BROWSER else "press the square button to stop it"
CAPPED = (
    "\n[This cell has printed so much that the rest is hidden, to keep your browser alive. If it "
    f"is still running, it may be in an endless loop: {TO_STOP}.]\n"
)


class Cap:
    """Stands in for a stream's `write` while one cell runs."""

    def __init__(self, write: Any) -> None:
        self.write = write
        self.characters = MAX_CHARACTERS  # that are left
        self.lines = MAX_LINES
        self.is_full = False

    def __call__(self, text: str) -> int:
        if self.is_full:
            return len(text)
        shown = "".join(text[: self.characters].splitlines(True)[: self.lines])
        self.characters -= len(shown)
        self.lines -= shown.count("\n")
        self.is_full = shown != text
        self.write(shown + CAPPED if self.is_full else shown)
        return len(text)


def cap_the_next_cell(info: object = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        write: Any = stream.write
        vars(stream)["write"] = Cap(write.write if isinstance(write, Cap) else write)


def cap_what_cells_print() -> None:
    """In a notebook, hide what a cell prints past a limit. IPython registers this only once."""
    shell = ipython_shell()
    if hasattr(shell, "kernel") and shell:
        shell.events.register("pre_run_cell", cap_the_next_cell)


@contextmanager
def interrupted_after(seconds: float) -> Iterator[threading.Event]:
    """Interrupt the block after so much processor time, or memory. The event says that we did."""
    done = threading.Event()
    fired = threading.Event()
    deadline = time.process_time() + seconds
    most = memory_used() + MAX_GROWTH

    def watch() -> None:
        while not done.wait(0.1):
            if time.process_time() > deadline or memory_used() > most:
                fired.set()
                _thread.interrupt_main()  # It needs no signal from the system.

    if threading.current_thread() is threading.main_thread():
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield fired
    finally:
        done.set()
