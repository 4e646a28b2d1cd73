"""End the submissions' processes when the grader ends, even if it is killed.

It waits, as a process of its own, for its standard input to close. It is given the name of a
variable that all those processes have.
"""

import sys

from ..running.process import kill_all

if __name__ == "__main__":
    sys.stdin.buffer.read()
    kill_all(set(), sys.argv[1], set())
