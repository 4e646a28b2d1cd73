"""What an assignment asks of a whole program."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from .exercise import Exercise, Sign, Trial

MISSING = re.compile(
    r"(?i)no such file|(n't|not|unable to) (find|open)|file\b.*(not found|n[o']t exist|missing)"
)

Invoke = Callable[..., tuple[list[str], str]]  # a case's values, to arguments and standard input


def says_missing(trial: Trial) -> bool:
    """It says, with no crash, that a file is missing."""
    return bool(MISSING.search(trial.run.output)) and not trial.run.error


class Check(NamedTuple):
    """One line of the report: how the program is started, and on what."""

    invoke: Invoke
    cases: Sequence[tuple[Any, ...]]
    rule: str = ""  # what is asked, if that is not one exact output


@dataclass(frozen=True)
class Program:
    """What an assignment asks of a program. `exercise` has the right output, and the mistakes.

    A mistake's sign must be one that a single run proves.
    """

    exercise: Exercise
    checks: Mapping[str, Check]
    files: Sequence[str]  # a name for each file in a case
    blames_the_file: Sign = says_missing  # whether it says that a file which is there is not
    solvers: Sequence[Path] = ()  # more of the kit's code that would do its work for it
    parts: Sequence[str] = ()  # the lesson's exercises, which it must not import from the kit
