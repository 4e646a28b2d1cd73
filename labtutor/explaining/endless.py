"""Say why a whole program had to be stopped."""

import re
from dataclasses import replace

from ..judging.mistakes import Mistake
from ..judging.trial import Trial
from ..running import past_the_end
from ..running.programs import PYTHON
from ..running.ran import FLOODED
from .diagnosis import TEXTS

READS_ON = re.compile(rf"{past_the_end.READS_ON}(\d+)")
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


def line_that_reads_on(trial: Trial) -> int | None:
    """A Python program is run once more, with its reads counted."""
    *start, program = trial.work.words
    if start != PYTHON:
        return None
    watched = replace(trial.work, words=[*PYTHON, past_the_end.__file__, program], done={})
    found = READS_ON.search(watched.run(trial.case).errors)
    return int(found[1]) if found else None


def repeated(output: str) -> str:
    """The piece of which the end of an output is made, as it was first printed; or ""."""
    tail = output[-TAIL:]
    length = next((n for n in range(1, MAX_PIECE) if tail[n:] == tail[:-n]), 0)
    if not length:
        return ""
    turns = [tail[start : start + length] for start in range(length)]
    whole_lines = [turn for turn in turns if turn.endswith("\n")]
    return min(whole_lines or turns, key=output.find)
