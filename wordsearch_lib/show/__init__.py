"""Pictures and widgets."""

from .explorer import explore
from .figure import draw, draw_compass
from .pickers import explore_cells, explore_directions, explore_first_letters

__all__ = [
    "draw",
    "draw_compass",
    "explore",
    "explore_cells",
    "explore_directions",
    "explore_first_letters",
]
