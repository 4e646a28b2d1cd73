"""How the benchmarks time things."""

import statistics
import time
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
