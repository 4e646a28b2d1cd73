"""Time and memory to read a puzzle, beside Python's csv module on the same file."""

import csv
import random
import tempfile
from functools import partial
from pathlib import Path

from timing import medians, megabytes

from wordsearch_lib import read_puzzle


def with_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


print("| Grid, as CSV | read_puzzle | Ratio to csv | Memory | Ratio to csv |")
with tempfile.TemporaryDirectory() as folder:
    rng, path = random.Random(1), Path(folder, "grid.csv")
    for side in (100, 1000, 4000):
        rows = (",".join(rng.choices("abcdefgh", k=side)) for _ in range(side))
        path.write_text("\n".join(rows), encoding="utf-8")
        assert read_puzzle(path).grid.height == side
        jobs = partial(read_puzzle, path), partial(with_csv, path)
        (ours, peer), (our_peak, peer_peak) = medians(3, *jobs), map(megabytes, jobs)
        print(
            f"| {side:,} by {side:,} | {ours:,.0f} ms | {ours / peer:.1f} "
            f"| {our_peak:.1f} MB | {our_peak / peer_peak:.1f} |"
        )
