"""What an assignment asks of a whole program."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..kinds.program import PROGRAM, Start, as_arguments
from .exercise import Exercise
from .mistakes import Mistake, Sign
from .trial import Trial

MISSING = re.compile(
    r"(?i)no such file|(n't|not|unable to) (find|open)|file\b.*(not found|n[o']t exist|missing)"
)


def says_missing(trial: Trial) -> bool:
    """Whether a program says, with no crash, that a file is missing."""
    return bool(MISSING.search(trial.output)) and not trial.error


@dataclass(frozen=True)
class Check:
    """One line of a program's report: some cases for `main`, and how the program is given one."""

    cases: Sequence[tuple[Any, ...]]
    start: Start = as_arguments
    rule: str = ""  # what is asked, if that is not one exact output


@dataclass(frozen=True)
class Program:
    """A whole program's named checks. It must print what the answer to `main` prints."""

    main: Exercise
    checks: Mapping[str, Check]
    files: Sequence[str] = ()  # a name for each File in a case
    _: KW_ONLY
    accepts: Sign | None = None  # outputs that are right, though not equal
    mistakes: Sequence[Mistake] | None = None  # else those of `main` that are known by `like`
    blames_the_file: Sign = says_missing  # whether it says that a file which is there is not
    solvers: Sequence[Path] = ()  # more of the kit's code that would do its work for it
    parts: Sequence[str] = ()  # the lesson's exercises, which it must not import from the kit

    @cached_property
    def exercise(self) -> Exercise:
        """The program as an exercise."""
        known = self.mistakes
        if known is None:
            known = [mistake for mistake in self.main.mistakes if mistake.like]
        return replace(self.main, kind=PROGRAM, accepts=self.accepts, mistakes=known, rules=())
