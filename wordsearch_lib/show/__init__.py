"""Pictures and widgets. Each is loaded when it is asked for, since only some need matplotlib."""

from importlib import import_module
from typing import Any

HOMES = {
    "draw": "figure",
    "draw_compass": "figure",
    "draw_curves": "charts",
    "draw_giving_up": "charts",
    "explore": "explorer",
    "explore_cells": "pickers",
    "explore_directions": "pickers",
    "explore_first_letters": "pickers",
    "explore_scan": "scanners",
    "explore_window": "scanners",
    "maker": "maker_panel",
    "solver": "solver_panel",
    "worksheet_pdf": "worksheet",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *HOMES]
