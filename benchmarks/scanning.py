"""`scan` beside two Aho-Corasick libraries: python benchmarks/scanning.py [WORD_LIST]

Every time includes building the index, and all eight directions. The libraries are given their
best case: the lines are cut by slices, joined, and searched in one call, and the finds are not
put in order.
"""

import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import ahocorasick
import ahocorasick_rs
from timing import medians, megabytes

from wordsearch_lib import Direction, Grid, PuzzleError, find, read_words, scan
from wordsearch_lib.course import puzzle_file

ENGLISH = dict(zip("etaoinshrdlcumwfgypbvkjxqz", (
    12.7, 9.1, 8.2, 7.5, 7, 6.7, 6.3, 6.1, 6, 4.3, 4, 2.8, 2.8,
    2.4, 2.4, 2.2, 2, 2, 1.9, 1.5, 1, 0.8, 0.15, 0.15, 0.1, 0.07,
), strict=True))  # fmt: skip
rng = random.Random(1)


def random_grid(side, letters=ENGLISH):
    keys, weights = list(letters), list(letters.values())
    return Grid("".join(rng.choices(keys, weights, k=side)) for _ in range(side))


def all_text(grid):
    """Every line in every direction, as one string."""
    flat, width = " ".join(grid.rows) + " ", grid.width + 1
    lines = [flat[i::step] for step in (width - 1, width, width + 1) for i in range(step)]
    text = " ".join([flat, *lines])
    return text + " " + text[::-1]


def ours(grid, words):
    return scan(grid, words, directions=Direction)


def ours_listed(grid, words):
    return list(ours(grid, words))


def with_pyahocorasick(grid, words):
    automaton = ahocorasick.Automaton()
    for word in words:
        automaton.add_word(word, word)
    automaton.make_automaton()
    return list(automaton.iter(all_text(grid)))


def with_ahocorasick_rs(grid, words):
    automaton = ahocorasick_rs.BytesAhoCorasick(map(str.encode, words))
    return automaton.find_matches_as_indexes(all_text(grid).encode(), overlapping=True)


source = sys.argv[1] if sys.argv[1:] else puzzle_file("words.txt")
words = sorted({w for w in read_words(source) if len(w) > 2 and set(w) <= set(ENGLISH)})
large, same = random_grid(1000), Grid(["a" * 1000] * 1000)
hanzi = {chr(0x4E00 + i): 1 for i in range(5000)}
wide = random_grid(1000, hanzi)
cut = sorted({row[i : i + 4] for row in wide.rows for i in range(0, 1000, 20)})
WORK = [
    (f"100 by 100, {len(words):,} words", random_grid(100), words, 9),
    (f"1,000 by 1,000, {len(words):,} words", large, words, 9),
    ("1,000 by 1,000, 20 words", large, rng.sample(words, 20), 9),
    (f"3,000 by 3,000, {len(words):,} words", random_grid(3000), words, 1),
    ("1,000 by 1,000 of one letter, `aaa`", same, ["aaa"], 1),
    ("The same, a near miss of 999 letters", same, ["a" * 499 + "b" + "a" * 499], 3),
    (f"1,000 by 1,000, 5,000 characters, {len(cut):,} words", wide, cut, 3),
]
print("| Work | Finds | scan | pyahocorasick | ahocorasick_rs | Ratio | Listed | Memory |")
for name, grid, sought, rounds in WORK:
    jobs = [partial(f, grid, sought) for f in (ours, with_pyahocorasick, with_ahocorasick_rs)]
    (finds,) = {len(job()) for job in jobs}  # The counts agree, or this fails.
    tuned, *peers = medians(rounds, *jobs)
    listed, *tuples = medians(min(rounds, 3), partial(ours_listed, grid, sought), *jobs[1:])
    times = " | ".join(f"{ms:,.0f} ms" for ms in (tuned, *peers))
    print(
        f"| {name} | {finds:,} | {times} | {min(peers) / tuned:.1f} | {listed / min(tuples):.1f} "
        f"| {megabytes(jobs[0]):,.0f} MB |",
        flush=True,
    )
try:
    ours(same, ["a" * n for n in range(3, 500)])
except PuzzleError as error:
    print(f"One letter, 497 words of it: {error}")
grids = iter([Grid([*large.rows[i:], *large.rows[:i]]) for i in range(5)])
first, peer = medians(
    5, lambda: find(next(grids), "turkey"), lambda: with_ahocorasick_rs(large, ["turkey"])
)
print(f"find, new 1,000 by 1,000 grid: {first:.0f} ms, {first / peer:.1f} of ahocorasick_rs's time")
with tempfile.TemporaryDirectory() as folder:
    (path := Path(folder, "grid.txt")).write_text(f"1000\n1000\n{large}", encoding="utf-8")
    commands = ["-m", "wordsearch_lib", "scan", source, path, "--diagonals"], ["-c", "import numpy"]
    start = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    whole, peer = medians(5, *(partial(start, [sys.executable, *each]) for each in commands))
print(f"The command: {whole:.0f} ms, {whole / peer:.1f} times the start of Python with NumPy")
