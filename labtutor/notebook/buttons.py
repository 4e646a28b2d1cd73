"""The buttons under a card, such as Hint and Watch, and what they add below it."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from ..show.controls import Controls
from ..show.markup import html


class UnderACard(Controls):
    """Controls with no text of their own, since the card above them has it."""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        self._leave_a_still()
        return {**super()._repr_mimebundle_(**options), "text/plain": ""}


class Buttons(UnderACard):
    """`hint` gives the hints so far and one more; `watch` gives the stepper."""

    def __init__(self, hint: Callable[[], str] | None, watch: Callable[[], Any] | None) -> None:
        self._hints = ipywidgets.Box()
        self._stepper = ipywidgets.VBox()
        buttons = []
        if hint:
            buttons.append(button("Hint", "One more hint", lambda: tell(self._hints, hint())))
        if watch:
            about = "Step through this case"
            buttons.append(button("Watch", about, lambda: add(self._stepper, watch())))
        super().__init__([ipywidgets.Box(buttons), self._hints, self._stepper])


class Accept(UnderACard):
    """A button that goes once it has been pressed."""

    def __init__(self, name: str, action: Callable[[], None]) -> None:
        def press() -> None:
            action()
            box.children = []

        box = ipywidgets.Box([button(name, name, press)])
        box.children[0].layout.width = "auto"
        super().__init__([box])


def button(name: str, tooltip: str, action: Callable[[], None]) -> ipywidgets.Button:
    made = ipywidgets.Button(description=name, tooltip=tooltip, layout={"width": "8em"})
    made.on_click(lambda _: action())
    return made


def tell(box: ipywidgets.Box, text: str) -> None:
    add(box, ipywidgets.HTML(html("labtutor/notebook/result.html", "hints", text)))


def add(box: ipywidgets.Box, widget: ipywidgets.Widget) -> None:
    """Make `widget` all that `box` shows, and bring it into view."""
    reveal = html("labtutor/show/widgets.html", "reveal")
    box.add_class("labtutor-added")
    box.children = [widget, ipywidgets.HTML(reveal, layout={"display": "none"})]
