"""The stepper: replay a learner's function, one read of the puzzle at a time."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache, lru_cache
from inspect import isfunction
from typing import Any

import ipywidgets
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from ..grid import Grid, as_grid
from ..running.errors import BRIEF, explain
from ..running.reads import MAX_STEPS, Step, record
from ..running.source import cell_of, definition, latest, variables_of
from .arrows import MARK, mark
from .panel import Panel, player

TRAIL, ALARM = "#cfe6f5", "#F4A582"
RECENT = 12  # reads that are joined by a line


def stepper(
    function: Callable[..., Any], args: Sequence[Any], at: int, blamed: tuple[str, int] = ("", 0)
) -> ipywidgets.Box:
    """The replay of `function(*args)`, whose argument `at` is the puzzle, open at a blamed line."""
    grid, source = as_grid(args[at]), cache(lambda code: (definition(code), *cell_of(code)))

    @lru_cache(maxsize=1)
    def replay(now: Any, *helpers: object) -> tuple[list[Step], list[str], int]:
        """The steps, what to say at the end, and where to start. A redefinition starts afresh."""
        opens_at = blamed if now is function else ("", 0)
        result, steps, first = record(now, deepcopy(args), at, opens_at)
        ending = [f"The replay is cut at {MAX_STEPS:,} steps."] if len(steps) > MAX_STEPS else []
        if not steps and not isinstance(result.error, NotImplementedError):
            ending = ["It read no cell of the puzzle."]
        ending += [explain(result) if result.error else f"It returned {BRIEF.repr(result.value)}."]
        return steps[:MAX_STEPS], ending, min(first, MAX_STEPS - 1)

    def current() -> tuple[list[Step], list[str], int]:
        return replay(latest(function), *filter(isfunction, variables_of(function).values()))

    *buttons, position = player(max(len(current()[0]), 1))
    position.value, panel = current()[2] + 1, Panel([*buttons, position])

    def update() -> None:
        steps, ending, _ = current()
        position.max = max(len(steps), 1)
        number = position.value
        panel._draw(grid, trail(grid, steps[:number]) if steps else [], border=True)
        if not steps:
            return panel._say(ending)
        step = steps[number - 1]
        lines = [f"Step {number} of {len(steps):,}: {told(grid, step)}"]
        lines += [", ".join(f"{name} = {value}" for name, value in step.variables.items())]
        for i, (code, line) in enumerate(step.places[:6]):
            _, cell, shift = source(code)
            text = "".join(cell[line - 1 : line]).strip()
            lines += [f"{'Called from' if i else 'In'} {code.co_name}, line {line + shift}: {text}"]
        lines += ending if number == len(steps) else ending[:-1]
        code, line = step.places[-1]  # the function that was checked
        own, _, shift = source(code)
        return panel._say(lines, (), own.near(line + shift, 8) if own else [], line + shift)

    for button in buttons[:2]:  # A press at either end moves nothing, but must notice new code.
        button.on_click(lambda _: update())
    return panel._follow(update, position)


def told(grid: Grid, step: Step) -> str:
    """What one read came to."""
    if not step.asked:
        return "it reaches the line that the check points to."
    read = "puzzle" + "".join(f"[{index}]" for index in step.asked)
    if step.cell is None:
        return f"{read} is off the grid!"
    row, col = step.cell
    said = f"{read} is {grid.bordered()[row][col]!r}."
    if min(step.asked) < 0:
        return f"{said} A negative index wraps round! This is row {row}, column {col}."
    return said if step.cell in grid else f"{said} That is the border."


def trail(grid: Grid, steps: Sequence[Step]) -> list[Patch]:
    """The cells read so far, a line through the latest, and the present one lit up."""
    cells, last = [step.cell for step in steps if step.cell], steps[-1]
    patches = [mark(cell, TRAIL, "none") for cell in dict.fromkeys(cells)]
    if cells:
        points = [(col, row) for row, col in cells[-RECENT:]]
        patches.append(PathPatch(Path(points), fill=False, ec="#56B4E9", lw=2))
    if last.cell:
        usual = last.cell in grid and min(last.asked) >= 0
        patches.append(mark(last.cell, MARK if usual else ALARM))
    return patches
