"""The library's core stands alone."""

import subprocess
import sys

WITHOUT_THE_TUTOR = """
import sys

sys.modules["labtutor"] = None  # Any import of it now fails.

from wordsearch_lib import Grid, PuzzleError, find, make_puzzle, scan, steps

puzzle = make_puzzle(["cat"], size=(1, 3), seed=1)
print(*find(puzzle, "cat"))
print(*scan(puzzle, ["cat", "dog"]))
print(steps.read_size("2 3"))
try:
    Grid(["ab", "c"])
except PuzzleError as error:
    print(*error._render_traceback_())
"""


def test_the_core_works_when_the_tutor_cannot_be_imported():
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_THE_TUTOR], text=True)
    assert printed.splitlines() == [
        "cat at 1,1 E",
        "cat at 1,1 E",
        "(2, 3)",
        "PuzzleError: row 2 has 1 letter, but row 1 has 2",
    ]
