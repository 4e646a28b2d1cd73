"""How the benchmarks measure things."""

import statistics
import time
import tracemalloc
from collections.abc import Callable


def medians(rounds: int, *jobs: Callable[[], object]) -> list[float]:
    """Each job's median time in milliseconds. They take turns, so that all meet the same load."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(1000 * (time.perf_counter() - start))
    return [statistics.median(own) for own in times]


def megabytes(job: Callable[[], object]) -> float:
    """The most that a job has allocated at one time."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
