"""The mistakes that any exercise on a grid allows."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from labtutor.judging.mistakes import Mistake, Sign, mistake_from
from labtutor.judging.trial import Trial, items

from .kinds import grid_of, with_grid

TEXTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["mistakes"]
LINKING_WORDS = re.compile(r"\b(?:found at|starts? at|at)\b(?=\W*\d)")


def when(name: str, sign: Sign) -> Mistake:
    return mistake_from(name, TEXTS[name], when=sign)


def content(text: str) -> list[str]:
    """The letters, numbers and borders in a text, without the words that lead to a cell."""
    return re.findall(r"-?\d+|[^\W\d_]|=", LINKING_WORDS.sub("", text))


def not_square(trial: Trial) -> bool:
    """The case's grid is not square, and once it is filled out to a square, all goes well."""
    grid = grid_of(trial.case)
    if not grid or grid.height == grid.width or {"line", "fixed"} & {*trial.case.kinds}:
        return False
    side = max(grid.height, grid.width)
    rows = [row.ljust(side, "x") for row in (*grid.rows, *[""] * (side - grid.height))]
    return not trial.again(with_grid(trial.case, rows)).fails


def is_nothing(value: Any) -> bool:
    """Whether a result says that there was nothing to find."""
    is_empty = type(value) in (str, list) and not value
    return is_empty or (len(items(value)) == 1 and " not found" in str(value))


def finds_nothing(trials: list[Trial]) -> Mistake | None:
    """Code that finds nothing at all looks like many a wrong program, and tells us no more."""
    with_real_words = [trial for trial in trials if len({*trial.case.get("word", "ab")}) > 1]
    finds = [trial for trial in with_real_words if not is_nothing(trial.expected)]
    is_blind = finds and all(is_nothing(trial.got) for trial in finds)
    if not is_blind or trials[0].exercise.contract.prints:
        return None
    if not is_a_search(trials):
        return EMPTY if not any(trial.got for trial in trials) else None
    return NO_REAL_WORD if any(map(finds_something, trials)) else NOTHING


def finds_something(trial: Trial) -> bool:
    return not trial.error and not is_nothing(trial.got) and trial.got is not None


def is_a_search(trials: list[Trial]) -> bool:
    """Whether the exercise looks for one thing in another, and may rightly come back with none."""
    return len(trials[0].case.values) > 1 and any(is_nothing(trial.expected) for trial in trials)


SQUARE = when("assumes a square", not_square)
NOTHING = when("finds nothing", lambda trial: is_nothing(trial.got))
NO_REAL_WORD = replace(NOTHING, advice=TEXTS["finds nothing"]["of_real_words"])
EMPTY = when("empty result", lambda trial: not trial.got)
