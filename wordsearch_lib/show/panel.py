"""What every widget is made of: controls, one picture updated in place, and the same as text."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets

from labtutor.show.controls import Controls, Image
from labtutor.show.markup import html

from ..grid import Grid
from .arrows import Shape, Style
from .drawing import Drawing

MAX_LINES = 500


class Panel(Controls):
    """Rows of controls above a picture and its text."""

    def __init__(self, *rows: Sequence[ipywidgets.Widget]) -> None:
        self._lines: Sequence[str] = ()
        self._image = Image(layout={"max_width": "100%", "align_self": "flex-start"})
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

    def _draw(self, grid: Grid, shapes: Iterable[Shape], border: bool = False) -> None:
        self._image.show(Drawing(grid, border, list(shapes)))

    def _fail(self, message: str) -> None:
        """Show what is wrong, and no picture of something else."""
        self._image.show(None)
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
        return self._with_a_still(super()._repr_mimebundle_(**options), self._image)


def switches(names: Iterable[str], on: Iterable[str]) -> list[ipywidgets.Checkbox]:
    """A tick box for each name."""
    look = {"width": "auto", "margin": "2px 12px 2px 2px"}
    return [ipywidgets.Checkbox(n in on, description=n, indent=False, layout=look) for n in names]
