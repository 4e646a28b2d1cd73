"""Limits for a notebook's own cells, which run at full speed and so cannot be traced."""

import _thread
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .browser import memory_used

MAX_GROWTH = 1_000_000_000  # bytes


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
