"""All that differs in a browser, where Python has no threads, no processes and no stop button.

Here are the clock and the memory. `watchdog` stops endless loops, `kernel` sets it to watch cells
and widgets, and `script` stands in for a process.
"""

import os
import sys
import time
from functools import cache
from importlib import import_module
from typing import Any

IN_BROWSER = sys.platform == "emscripten"
SLOWER = 3  # times, than the same Python outside a browser


def work_time() -> float:
    """The seconds for which this thread has worked. Only a difference of two means anything.

    A browser has only the clock on the wall. It is slowed, so that a limit allows as much work.
    """
    return time.perf_counter() / SLOWER if IN_BROWSER else time.thread_time()


def memory_used() -> int:
    """The bytes that Python holds. In a browser it never gives any back."""
    if IN_BROWSER:
        return int(import_module("pyodide_js")._module.HEAP8.length)
    return int(process(os.getpid()).memory_info().rss)


@cache
def process(pid: int) -> Any:
    import psutil

    return psutil.Process(pid)
