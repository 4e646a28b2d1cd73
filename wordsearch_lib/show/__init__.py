"""Pictures and widgets."""

from .charts import draw_curves, draw_giving_up
from .explorer import explore
from .figure import draw, draw_compass
from .maker_panel import maker
from .pickers import explore_cells, explore_directions, explore_first_letters
from .scanners import explore_scan, explore_window
from .solver_panel import solver
from .worksheet import worksheet_pdf

__all__ = [
    "draw",
    "draw_compass",
    "draw_curves",
    "draw_giving_up",
    "explore",
    "explore_cells",
    "explore_directions",
    "explore_first_letters",
    "explore_scan",
    "explore_window",
    "maker",
    "solver",
    "worksheet_pdf",
]
