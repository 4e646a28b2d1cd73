"""Pictures and widgets."""

from .explorer import explore
from .figure import draw, draw_compass
from .pickers import explore_cells, explore_directions, explore_first_letters
from .playground import solver

__all__ = [
    "draw",
    "draw_compass",
    "explore",
    "explore_cells",
    "explore_directions",
    "explore_first_letters",
    "solver",
]
