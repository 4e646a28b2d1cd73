"""Name the mistake, from behaviour alone, and only when the behaviour shows which it is."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from .exercise import Exercise, Function, Mistake, Raised, Trial
from .shrinking import grid_of, with_grid
from .texts import texts
from .trials import attempt, fails, outcome

Sign = Callable[[Trial], Any]


ADVICE = texts("advice")


def like(name: str, *wrong: Function) -> list[Mistake]:
    """A mistake of the kit's own lessons, by the wrong functions that make it."""
    return [Mistake(name, ADVICE[name], like=function) for function in wrong]


def when(name: str, sign: Sign) -> Mistake:
    """A mistake of the kit's own lessons, by a sign that each failing case shows."""
    return Mistake(name, ADVICE[name], when=sign)


def content(value: Any) -> list[str]:
    """The letters and numbers in a result, without case, layout or linking words."""
    if isinstance(value, list | tuple | set):
        return [part for item in value for part in content(item)]
    text = re.sub(r"\b(?:found at|starts? at|at)\b(?=\W*\d)", "", str(value).lower())
    return re.findall(r"\d+|[^\W\d_]|=", text)


def items(value: Any) -> list[Any]:
    """The parts of a result: the lines of a string, or the items of a list."""
    if isinstance(value, str):
        return value.splitlines()
    return list(value) if isinstance(value, list | tuple | set) else [value]


def prints_the_answer(trial: Trial) -> bool:
    """It returns nothing of use, and what it should have returned is in its output."""
    wanted, said = ("|".join(content(text)) for text in (trial.expected, trial.run.output))
    return bool(not trial.got and wanted and wanted in said)


def in_another_order(trial: Trial) -> bool:
    """The right items are all there."""
    got, expected = (sorted(map(content, items(v))) for v in (trial.got, trial.expected))
    return got == expected and not isinstance(trial.got, Raised | dict)


def not_square(exercise: Exercise, trial: Trial) -> bool:
    """The case's grid is not square, and once it is filled out to a square, all goes well."""
    grid = grid_of(trial.args)
    if not grid or grid.height == grid.width or "line" in trial.args:
        return False
    side = max(grid.height, grid.width)
    square = with_grid(
        trial.args, [row.ljust(side, "x") for row in (*grid.rows, *[""] * (side - grid.height))]
    )
    return not fails(exercise, attempt(exercise, trial.function, square, set()))


def is_nothing(value: Any) -> bool:
    """Whether a result says that there was nothing to find."""
    return value in ("", []) or (len(items(value)) == 1 and " not found" in str(value))


CHANGES = when("changes its input", lambda t: t.changed)
PRINTS = when("prints instead of returns", prints_the_answer)
NONE = when("returns None", lambda t: t.got is None and not isinstance(t.expected, Raised))
SILENT = when("returns instead of prints", lambda t: t.got == "" and t.run.value)
FORMAT = when(
    "wrong format", lambda t: content(t.got) == content(t.expected) and type(t.expected) is not dict
)
ORDER = when("wrong order", in_another_order)
NESTED = when("list inside a list", lambda t: type(t.got) is list and list in map(type, t.got))
NOTHING = when("finds nothing", lambda t: is_nothing(t.got))
NO_F = when("f missing", lambda t: any(re.search(r"{\w+}", str(each)) for each in items(t.got)))


def diagnose(
    exercise: Exercise, trials: list[Trial], failed: list[Trial]
) -> tuple[Mistake | None, Sign]:
    """The mistake that explains the failures, and a test for the cases that show it."""
    for mistake in [CHANGES, PRINTS, *exercise.rules]:  # One case is proof of these.
        if mistake.when and any(map(mistake.when, failed)):
            return mistake, mistake.when
    # Code that finds nothing at all looks like many a wrong program, and tells us no more.
    finds = [
        t for t in trials if not is_nothing(t.expected) and len({*t.args.get("word", "ab")}) > 1
    ]
    if finds and all(is_nothing(trial.got) for trial in finds) and not exercise.prints:
        return NOTHING, lambda trial: is_nothing(trial.got)
    general = [NO_F, FORMAT, ORDER] + [when("assumes a square", partial(not_square, exercise))] * (
        len(failed) > 2
    )
    for exactly in (True, False):
        for mistake in [NONE, SILENT, *exercise.mistakes, *general]:
            if exactly and mistake.when and all(map(mistake.when, failed)):
                return mistake, mistake.when
            if (wrong := mistake.like) and behaves_like(exercise, wrong, trials, exactly):
                return mistake, lambda t: t.got == outcome(exercise, wrong, t.args)  # noqa: B023
    # There are several mistakes, or one that we do not know. Name what the smallest case shows.
    for mistake in (NONE, FORMAT):
        if mistake.when and mistake.when(failed[0]):
            return mistake, mistake.when
    return None, lambda trial: type(trial.run.error) is type(failed[0].run.error)


def behaves_like(exercise: Exercise, wrong: Function, trials: list[Trial], exactly: bool) -> bool:
    """Whether the learner's function and a wrong one agree on every case.

    Two programs with one mistake may still differ in where they fall off the grid, or give None
    for "nothing". Unless `exactly`, such cases are passed over if enough others agree.
    """
    alike = 0
    for trial in trials:
        theirs = outcome(exercise, wrong, trial.args)
        if trial.got == theirs or (theirs == trial.expected and not fails(exercise, trial)):
            alike += theirs != trial.expected and (exactly or not isinstance(theirs, Raised))
        elif exactly or not (
            Raised(IndexError) in (trial.got, theirs) or (trial.got is None and not theirs)
        ):
            return False
    return alike >= (1 if exactly else 3)
