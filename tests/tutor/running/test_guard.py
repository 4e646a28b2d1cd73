"""No mistake in a learner's function may hang the kernel."""

import gc
import shutil
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from programs import learner

from labtutor.running.browser import memory_used
from labtutor.running.guard import run
from labtutor.running.memory import HEAVY, MAX_GROWTH
from wordsearch_lib.course import Lesson, scratch_file
from wordsearch_lib.show import explore

RUNAWAYS = {
    "while True: pass": "never finishes",
    "i = 0\nwhile i < 1:\n    i = i * 2": "never finishes",
    "while True:\n    try:\n        x = puzzle[1][1]\n    except:\n        pass": "never finishes",
    "while True:\n    try:\n        while True: pass\n    except: continue": "never finishes",
    "while True:\n    try:\n        x = 1\n    finally:\n        continue": "never finishes",
    "import time\nwhile True:\n    time.sleep(0.05)": "never finishes",
    "import itertools\nreturn [0 for _ in itertools.count() if False]": "never finishes",
    "lines = [1]\nfor line in lines:\n    lines.append(line)": "never finishes",
    "while True:\n    yield": "never finishes",
    "while True:\n    word = word + word": "grows without end",
    "while True:\n    print('still here')": "prints without end",
    "return find_word(puzzle, word)": "calls itself",
    "try:\n    find_word(puzzle, word)\nexcept:\n    find_word(puzzle, word)": "calls itself",
    "input('word? ')": "keyboard",
    "import sys\nsys.stdin.readline()": "keyboard",
    "while True:\n    try:\n        input()\n    except:\n        pass": "keyboard",
    "exit()": "end Python",
    "import sys\nsys.exit(1)": "end Python",
}


def runaway(body):
    return learner(3, "def find_word(puzzle, word):\n    " + body.replace("\n", "\n    "))[
        "find_word"
    ]


@pytest.mark.parametrize("body", RUNAWAYS)
def test_a_runaway_ends_with_a_message(body, capsys):
    before = sys.gettrace(), sys.stdout, sys.stdin, input
    result = Lesson(3).check(runaway(body))
    assert not result.passed and RUNAWAYS[body] in str(result)
    assert (sys.gettrace(), sys.stdout, sys.stdin, input) == before
    assert capsys.readouterr().out == ""


def test_the_explorer_and_the_stepper_have_the_same_guard():
    function = runaway("while puzzle[1][1]:\n    pass")
    assert "never finishes" in repr(explore(finder=function, words="pie ham"))
    widget = Lesson(3).watch(function, "pie")
    assert "Step 1 of 2,000" in repr(widget) and "cut at 2,000 steps" in repr(widget)


def test_calls_in_two_threads_leave_print_alive(capsys):
    def noisy():
        for _ in range(3000):
            print(end="x")

    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(run, noisy, []) for _ in range(20)]
        while not all(each.done() for each in runs):
            print(end=".")
    print("alive")
    assert {each.result().output for each in runs} == {"x" * 3000}
    assert capsys.readouterr().out.strip(".") == "alive\n"


def test_a_check_outlasts_its_scratch_folder():
    shutil.rmtree(Path(scratch_file("")).parent)
    assert Lesson(1).check(learner(1)["main"])


def test_the_users_own_interrupt_gets_through():
    with pytest.raises(KeyboardInterrupt):
        Lesson(3).check(runaway("raise KeyboardInterrupt"))


def test_collecting_the_kernels_garbage_is_not_on_the_learners_clock():
    pauses = []

    def crowd():
        pauses.clear()
        return len([[] for _ in range(20_000)]), len(pauses)

    gc.callbacks.append(lambda phase, info: pauses.append(phase))
    try:
        assert run(crowd, []).value == (20_000, 0)
        assert crowd()[1] > 0  # Collection is back on.
    finally:
        gc.callbacks.pop()


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        "while True:\n    word = word + word",
        "big = []\nwhile True:\n    big.append([0] * 100_000)",
        "big = [0] * 10**7\nreturn big[1 / 0]",
        "big = [0] * 10**7\nreturn big",
    ],
)
def test_a_check_keeps_nothing_that_a_hoarder_made(body):
    function = runaway(body)
    tracemalloc.start()
    try:
        result = Lesson(3).check(function)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert not result.passed and kept < HEAVY and peak < 4 * MAX_GROWTH


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can refuse a single step")
def test_a_hoarders_next_great_step_is_refused():
    before = psutil.Process().rlimit(psutil.RLIMIT_DATA)
    hoarder = runaway("big = [0] * 10**7\nbig = big * 12")
    assert isinstance(run(hoarder, [[], ""], since=memory_used()).error, MemoryError)
    assert psutil.Process().rlimit(psutil.RLIMIT_DATA) == before


def test_another_thread_still_sleeps():
    slept = []

    def poll():
        began = time.perf_counter()
        time.sleep(0.1)
        slept.append(time.perf_counter() - began)

    def call():
        time.sleep(1000)
        poller = threading.Thread(target=poll)
        poller.start()
        poller.join()

    assert not run(call, []).error and slept[0] > 0.05
