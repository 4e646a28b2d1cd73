"""What every widget is made of: controls, one picture updated in place, and the same as text."""

import base64
import io
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Patch
from PIL import Image

from labtutor.show.controls import Controls
from labtutor.show.markup import html

from ..grid import Grid
from .arrows import Style
from .figure import blank

MAX_LINES = 500


class Canvas:
    """A grid drawn once, on which patches can then be drawn quickly, over and over."""

    def __init__(self, grid: Grid, border: bool) -> None:
        self.key = grid, border
        self.ax = blank(grid, border)
        figure = self.ax.figure.figure
        self.width = round(figure.get_figwidth() * 100)
        # A small grid gets more pixels, for sharp screens; a large one must stay quick.
        figure.set_dpi(min(200, max(100, 600 / max(figure.get_size_inches()))))
        self.agg: Any = FigureCanvasAgg(figure)
        self.agg.draw()
        self.pixels = np.asarray(self.agg.buffer_rgba())
        self.background = self.pixels.copy()
        self.letters = np.where(self.background[..., :1] < 160, self.background, 255)

    def png(self, patches: Iterable[Patch]) -> bytes:
        """The grid with `patches` under its letters."""
        self.pixels[:] = self.background
        for patch in patches:
            patch.set_transform(self.ax.transData)
            patch.draw(self.agg.get_renderer())
        np.minimum(self.pixels, self.letters, out=self.pixels)  # brings the letters back on top
        data = io.BytesIO()
        Image.fromarray(self.pixels).convert("RGB").save(data, "png", compress_level=1)
        return data.getvalue()


class Panel(Controls):
    """Rows of controls above a picture and its text."""

    def __init__(self, *rows: Sequence[ipywidgets.Widget]) -> None:
        self._canvas: Canvas | None = None
        self._lines: Sequence[str] = ()
        self._image = ipywidgets.Image(layout={"max_width": "100%", "align_self": "flex-start"})
        self._text = ipywidgets.HTML(layout={"flex": "1 1 260px", "min_width": "0"})
        wrapping = [ipywidgets.Box(row, layout={"flex_flow": "row wrap"}) for row in rows]
        view = ipywidgets.Box([self._image, self._text], layout={"flex_flow": "row wrap"})
        view.add_class("labtutor-view")
        super().__init__([*wrapping, view])

    def _follow(self, update: Callable[[], None], *controls: ipywidgets.Widget) -> "Panel":
        """Call `update` now, and whenever one of `controls` changes."""
        for control in controls:
            control.observe(lambda change: update(), "value")
        update()
        return self

    def _draw(self, grid: Grid, patches: Iterable[Patch], border: bool = False) -> None:
        if self._canvas is None or self._canvas.key != (grid, border):
            self._canvas = Canvas(grid, border)
        with self._image.hold_sync():
            self._image.width = self._canvas.width
            self._image.layout.display = None
            self._image.value = self._canvas.png(patches)

    def _fail(self, message: str) -> None:
        """Show what is wrong, and no picture of something else."""
        self._image.layout.display = "none"
        self._say([message])

    def _say(self, lines: Sequence[str], keys: Sequence[Style | None] = ()) -> None:
        """Show `lines`, each after its arrow's colour."""
        if len(lines) > MAX_LINES:
            lines = [*lines[:MAX_LINES], f"and {len(lines) - MAX_LINES:,} more lines"]
        self._lines = lines
        self._text.value = html(
            "wordsearch_lib/show/widgets.html", "status", lines, keys[:MAX_LINES]
        )

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, with a still picture for places that cannot show widgets."""
        bundle = {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}
        still = {"image/png": base64.b64encode(self._image.value).decode()}
        self._leave_a_still(still["image/png"], int(self._image.width or 0))
        if not self._image.value:
            return bundle, {}
        return bundle | still, {"image/png": {"width": int(self._image.width), "alt": repr(self)}}


def switches(names: Iterable[str], on: Iterable[str]) -> list[ipywidgets.Checkbox]:
    """A tick box for each name."""
    look = {"width": "auto", "margin": "2px 12px 2px 2px"}
    return [ipywidgets.Checkbox(n in on, description=n, indent=False, layout=look) for n in names]
