"""Say why a whole program crashed, or had to be stopped."""

import re
from dataclasses import replace

from ..judging.mistakes import Mistake
from ..judging.trial import Trial
from ..running.programs import PYTHON
from ..running.ran import FLOODED
from . import watched_script
from .diagnosis import TEXTS

READS_ON = re.compile(rf"{watched_script.READS_ON}(\d+)")
MAX_PIECE = 200  # characters, that are printed over and over
TAIL = 20 * MAX_PIECE  # characters at the end of an output, which must hold nothing else


def why_endless(trial: Trial) -> Mistake | None:
    """The line that reads past the input, or else the text that is printed without end."""
    if line := line_that_reads_on(trial):
        name = "reads past its input"
        return Mistake(name, TEXTS["programs"][name].format(line))
    if trial.error and trial.error.stop == FLOODED and (piece := repeated(trial.output)):
        name = "endless output"
        return Mistake(name, TEXTS["programs"][name].format(piece))
    return None


def watched(trial: Trial) -> str:
    """What is said on standard error when the program, if it is Python, is run under watch."""
    *start, program = trial.work.words
    if start != PYTHON:
        return ""
    command = replace(trial.work, words=[*PYTHON, watched_script.__file__, program], done={})
    return str(command.run(trial.case).errors)


def line_that_reads_on(trial: Trial) -> int | None:
    found = READS_ON.search(watched(trial))
    return int(found[1]) if found else None


def why_crashed(trial: Trial) -> str:
    """The words that a notebook would give for the same crash."""
    has_crashed = trial.error and not trial.error.stop
    return watched(trial).partition(watched_script.REASON)[2].strip() if has_crashed else ""


def repeated(output: str) -> str:
    """The piece of which the end of an output is made, as it was first printed; or ""."""
    tail = output[-TAIL:]
    length = next((n for n in range(1, MAX_PIECE) if tail[n:] == tail[:-n]), 0)
    if not length:
        return ""
    turns = [tail[start : start + length] for start in range(length)]
    whole_lines = [turn for turn in turns if turn.endswith("\n")]
    return min(whole_lines or turns, key=output.find)
