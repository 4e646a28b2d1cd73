"""The stepper: replay a learner's function, one read of the puzzle at a time."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from ..grid import Grid, as_grid
from ..running.errors import BRIEF, explain
from ..running.reads import MAX_STEPS, Step, record
from .arrows import MARK, mark
from .panel import Panel, player

TRAIL, ALARM = "#cfe6f5", "#F4A582"
RECENT = 12  # reads that are joined by a line


def stepper(function: Callable[..., Any], args: Sequence[Any], at: int) -> ipywidgets.Box:
    """The replay of `function(*args)`, whose argument `at` is the puzzle."""
    grid = as_grid(args[at])
    result, steps = record(function, args, at)
    cut, steps = len(steps) > MAX_STEPS, steps[:MAX_STEPS]
    ending = [f"The replay is cut at {MAX_STEPS:,} steps."] if cut else []
    ending += [explain(result) if result.error else f"It returned {BRIEF.repr(result.value)}."]
    if not steps:
        panel = Panel()
        panel._draw(grid, [], border=True)
        unwritten = isinstance(result.error, NotImplementedError)
        panel._say(ending if unwritten else ["It read no cell of the puzzle.", *ending])
        return panel
    *buttons, position = player(len(steps))
    panel = Panel([*buttons, position])

    def update() -> None:
        number, step = position.value, steps[position.value - 1]
        panel._draw(grid, trail(grid, steps[:number]), border=True)
        lines = [f"Step {number} of {len(steps):,}: {told(grid, step)}"]
        lines += [", ".join(f"{name} = {value}" for name, value in step.variables.items())]
        lines += [
            f"In {step.code.co_name}, line {step.line}: {step.source.get(step.line, '').strip()}"
        ]
        lines += ending if number == len(steps) else ending[:-1]
        near = [(n, line) for n, line in step.source.items() if abs(n - step.line) <= 8]
        panel._say(lines, (), near, step.line)

    return panel._follow(update, position)


def told(grid: Grid, step: Step) -> str:
    """What one read came to."""
    read = "puzzle[{}][{}]".format(*step.asked)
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
