"""The box round every widget, and the controls that several share."""

import os
from collections.abc import Sequence

import ipywidgets
from IPython.display import display

from ..running.browser import IN_BROWSER
from .markup import html

NARROW = {"description_width": "initial"}


class Controls(ipywidgets.VBox):
    """A widget that keeps its keys from JupyterLab, and leaves something to see when it is gone."""

    def __init__(self, children: Sequence[ipywidgets.Widget]) -> None:
        fittings = ipywidgets.HTML(
            html("labtutor/show/widgets.html", "fittings"), layout={"display": "none"}
        )
        super().__init__([*children, fittings])
        self.add_class("labtutor")

    def _leave_a_still(self, png: str = "", width: int = 0, text: str = "") -> None:
        if IN_BROWSER or "JPY_SESSION_NAME" in os.environ:  # This output will be opened again.
            display(
                {"text/html": html("labtutor/show/widgets.html", "still", png, width, text)},
                raw=True,
            )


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
