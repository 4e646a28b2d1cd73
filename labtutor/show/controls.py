"""The box round every widget, and the controls that several share."""

import base64
import os
from collections.abc import Sequence
from typing import Any

import ipywidgets
from IPython.display import display

from ..judging.subject import Drawing
from ..running.browser import IN_BROWSER
from .markup import html

NARROW = {"description_width": "initial"}

Bundle = dict[str, Any]


def is_on_a_page() -> bool:
    """Whether someone has this notebook open, or it is only being run."""
    return IN_BROWSER or "JPY_SESSION_NAME" in os.environ


class Image(ipywidgets.Image):
    """Shows one drawing after another."""

    drawing: Drawing | None = None

    def show(self, drawing: Drawing | None) -> None:
        self.drawing = drawing
        self.layout.display = None if drawing else "none"
        with self.hold_sync():
            self.format = "svg+xml"
            self.width = drawing.width if drawing else 0
            self.value = drawing.svg() if drawing else b""


class Controls(ipywidgets.VBox):
    """A widget that keeps its keys from JupyterLab, and leaves something to see when it is gone."""

    def __init__(self, children: Sequence[ipywidgets.Widget]) -> None:
        fittings = ipywidgets.HTML(
            html("labtutor/show/widgets.html", "fittings"), layout={"display": "none"}
        )
        super().__init__([*children, fittings])
        self.add_class("labtutor")

    def _leave_a_still(self, svg: bytes = b"", text: str = "") -> None:
        if is_on_a_page():  # This output will be opened again.
            still = html("labtutor/show/widgets.html", "still", in_base_64(svg), text)
            display({"text/html": still}, raw=True)

    def _with_a_still(self, widget: Bundle, image: Image) -> tuple[Bundle, Bundle]:
        """The widget's output and its metadata, with what places that have no widgets can show."""
        bundle = widget | {"text/plain": repr(self)}
        self._leave_a_still(bytes(image.value), "" if image.drawing else repr(self))
        if not image.drawing or IN_BROWSER:  # A PNG may need a library that is slow to load there.
            return bundle, {}
        about = {"width": image.drawing.width, "alt": repr(self)}
        return bundle | {"image/png": in_base_64(image.drawing.png())}, {"image/png": about}


def in_base_64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def slider(name: str, value: int, low: int, high: int) -> ipywidgets.IntSlider:
    """A labelled slider."""
    return ipywidgets.IntSlider(value, low, high, description=name, style=NARROW)


def player(steps: int) -> list[ipywidgets.Widget]:
    """Buttons that move a slider through so many steps, and last the slider."""
    position = slider("Step", 1, 1, steps)
    play = ipywidgets.Play(1, min=1, max=steps, interval=450, show_repeat=False)
    ipywidgets.link((play, "value"), (position, "value"))
    ipywidgets.link((position, "max"), (play, "max"))

    def button(name: str, by: int) -> ipywidgets.Button:
        made = ipywidgets.Button(description=name, layout={"width": "6em"})
        made.on_click(lambda _: setattr(position, "value", position.value + by))
        return made

    return [button("Back", -1), button("Next", 1), play, position]
