"""How far a check of code that hoards memory raises its process's peak, beside the limit."""

import subprocess
import sys
import threading
import time

import psutil
from cells import run_cell

from labtutor.running.memory import MAX_GROWTH
from wordsearch_lib.course import Lesson

BODIES = {
    "A string that doubles": "while True: word = word + word",
    "A list that doubles": "big = [word]\n    while True: big += big",
    "Rows without end": "big = []\n    while True: big.append([0] * 100_000)",
    "Ten times as long on each turn": "while True: word = word * 10",
    "A thousand times as long": "for row in puzzle: puzzle.append(row * 1000)",
    "A recursion that keeps its lists": "big = [0] * 10**6\n    return first_letters(puzzle, word)",
    "80 MB a call, kept in a global": "KEPT.append([0] * 10**7)",
    "800 MB in its first line": "big = [0] * 10**8",
}


def peak_of(body):
    lesson = Lesson(2)
    names = run_cell(f"def first_letters(puzzle, word):\n    {body}", {"KEPT": []})
    print(flush=True)
    lesson.check(names["first_letters"])


def watched(name):
    """The growth of a process that checks one body, from when it is ready."""
    child = psutil.Popen([sys.executable, __file__, name], stdout=subprocess.PIPE)
    child.stdout.readline()
    sizes = [child.memory_info().rss]
    waiter = threading.Thread(target=child.stdout.read)
    waiter.start()
    while waiter.is_alive():
        sizes.append(child.memory_info().rss)
        time.sleep(0.001)
    child.wait()
    return max(sizes) - sizes[0]


if sys.argv[1:]:
    peak_of(BODIES[sys.argv[1]])
else:
    for name in BODIES:
        growth = watched(name)
        print(f"| {name} | {growth / 1e6:.0f} MB | {growth / MAX_GROWTH:.1f} |")
