"""Name the mistake, from behaviour alone, and only when the behaviour shows which it is."""

import re
import tomllib
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from .exercise import Function, Mistake, Raised, Sign, Trial, mistake_from
from .trial import attempt, outcome

TEXTS = tomllib.loads(Path(__file__).with_name("advice.toml").read_text(encoding="utf-8"))


def when(name: str, sign: Sign | None = None) -> Mistake:
    """A mistake that any exercise allows, by a sign that each failing case shows."""
    return mistake_from(name, TEXTS["mistakes"][name], when=sign)


def content(value: Any) -> list[str]:
    """The letters and numbers in a result, without case, layout or linking words."""
    if isinstance(value, list | tuple | set):
        return [part for item in value for part in content(item)]
    text = re.sub(r"\b(?:found at|starts? at|at)\b(?=\W*\d)", "", str(value).lower())
    return re.findall(r"-?\d+|[^\W\d_]|=", text)


def items(value: Any) -> list[Any]:
    """The parts of a result: the lines of a string, or the items of a list."""
    if isinstance(value, str):
        return value.splitlines()
    return list(value) if isinstance(value, list | tuple | set) else [value]


def prints_the_answer(trial: Trial) -> bool:
    """It returns nothing of use, and what it should have returned is in its output."""
    wanted, said = ("|".join(content(text)) for text in (trial.expected, trial.run.output))
    return bool(not trial.got and trial.run.output and f"|{wanted}" in f"|{said}")


def has_the_content(trial: Trial) -> bool:
    """The right letters and numbers are there, in the right order."""
    kinds = {type(trial.got), type(trial.expected)}
    return not kinds & {dict, Raised} and content(trial.got) == content(trial.expected) != []


def in_another_order(trial: Trial) -> bool:
    """The right items are all there."""
    got, expected = (sorted(map(content, items(v))) for v in (trial.got, trial.expected))
    return got == expected and not isinstance(trial.got, Raised | dict)


def is_nested(trial: Trial) -> bool:
    """Its list holds a list."""
    return type(trial.got) is list and list in map(type, trial.got)


def not_square(trial: Trial) -> bool:
    """The case's grid is not square, and once it is filled out to a square, all goes well."""
    grid = trial.case.grid
    if not grid or grid.height == grid.width or {"line", "fixed"} & {*trial.case.kinds}:
        return False
    side = max(grid.height, grid.width)
    rows = [row.ljust(side, "x") for row in (*grid.rows, *[""] * (side - grid.height))]
    again = trial.again or partial(attempt, trial.exercise, trial.function)
    return not again(trial.case.with_grid(rows)).fails


def is_nothing(value: Any) -> bool:
    """Whether a result says that there was nothing to find."""
    is_empty = type(value) in (str, list) and not value
    return is_empty or (len(items(value)) == 1 and " not found" in str(value))


CHANGES = when("changes its input", lambda t: t.changed)
PRINTS = when("prints instead of returns", prints_the_answer)
NONE = when("returns None", lambda t: t.got is None and not isinstance(t.expected, Raised))
SILENT = when("returns instead of prints", lambda t: t.got == "" and t.run.value)
FORMAT = when("wrong format", has_the_content)
ORDER = when("wrong order", in_another_order)
SQUARE = when("assumes a square", not_square)
NOTHING = when("finds nothing", lambda t: is_nothing(t.got))
NO_F = when("f missing", lambda t: any(re.search(r"{\w+}", str(each)) for each in items(t.got)))
EARLY, AFRESH = (when(name, bool) for name in ("returns too early", "starts afresh in the loop"))


def diagnose(
    trials: list[Trial], failed: list[Trial], line: str = ""
) -> tuple[Mistake | None, Sign]:
    """The mistake that the failures and the blamed `line` show, and a test for a case of it."""
    exercise = trials[0].exercise

    def borne_out(mistake: Mistake) -> bool:
        return bool(mistake._line and re.search(mistake._line, line))

    def told(mistake: Mistake) -> Mistake:
        why = mistake._why if borne_out(mistake) else ""
        return replace(mistake, advice=f"{mistake.advice} {why}".strip())

    for mistake in [CHANGES, *exercise.rules]:  # One case is proof of these.
        if mistake.when and any(map(mistake.when, failed)):
            return mistake, mistake.when
    # Code that finds nothing at all looks like many a wrong program, and tells us no more.
    long = [t for t in trials if len({*t.case.get("word", "ab")}) > 1]
    finds = [t for t in long if not is_nothing(t.expected)]
    blind = finds and all(is_nothing(trial.got) for trial in finds) and not exercise.prints
    general = [NO_F, FORMAT, ORDER, SQUARE] if len(failed) > 2 else [NO_F, FORMAT, ORDER]
    particular = [] if blind else [*exercise.mistakes, *general]
    for mistake in [PRINTS, EARLY, AFRESH, NONE, SILENT, *particular]:
        if not mistake.advice and not borne_out(mistake):
            continue
        if mistake.when and all(map(mistake.when, failed)):
            return told(mistake), mistake.when
        if (wrong := mistake.like) and behaves_like(wrong, trials, borne_out(mistake)):
            return told(mistake), lambda t: t.got == outcome(exercise, wrong, t.case)  # noqa: B023
    if blind:
        return NOTHING, lambda trial: is_nothing(trial.got)
    if NONE.when and NONE.when(failed[0]):  # It speaks only of the case that is shown.
        return told(NONE), NONE.when
    return None, lambda trial: type(trial.run.error) is type(failed[0].run.error)


def behaves_like(wrong: Function, trials: list[Trial], borne_out: bool) -> bool:
    """Whether the learner's function and a wrong one agree on every case.

    Any two programs may crash alike, so that is no proof unless the blamed line bears it out. Two
    with one mistake may differ in where they crash, so that is passed over if enough else agrees.
    """
    proofs, needed = 0, 1
    for trial in trials:
        theirs = outcome(trial.exercise, wrong, trial.case)
        if trial.got == theirs != trial.expected:
            proofs += borne_out or not isinstance(theirs, Raised)
        elif trial.got != theirs and (trial.fails or theirs != trial.expected):
            if not isinstance(trial.got, Raised) and not isinstance(theirs, Raised):
                return False
            needed = 3
    return proofs >= needed
