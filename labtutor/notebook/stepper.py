"""The stepper: a widget that replays a call, with the subject's picture beside it."""

from typing import Any

import ipywidgets

from ..show.controls import Controls, Image, player
from ..show.markup import html
from .calls import Call
from .replay import Page, Replay

BY_LINE = "line by line"


class Stepper(Controls):
    """It goes line by line or, if its picture follows events, from one of those to the next."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._scene = call.subject.scene(call.case)
        self._version = call.version()
        self._recording = call.record(self._scene)
        self._page = Page()
        self._is_moving = False
        self._pace = self._choice_of_pace()
        self._replay = self._replayed()
        *buttons, self._position = player(max(len(self._replay.steps), 1))
        self._position.value = self._replay.start() + 1
        self._image = Image(
            layout={"max_width": "42%", "align_self": "flex-start", "object_fit": "contain"},
        )
        self._text = ipywidgets.HTML(layout={"flex": "1 1 260px", "min_width": "0"})
        controls = [*buttons, self._position, *([self._pace] if self._has_events() else [])]
        view = ipywidgets.Box([self._image, self._text] if self._scene else [self._text])
        view.add_class("labtutor-view")
        super().__init__([ipywidgets.Box(controls, layout={"flex_flow": "row wrap"}), view])
        self._position.observe(self._update, "value")
        self._pace.observe(self._change_pace, "value")
        for button in buttons:  # A press at either end moves nothing, but must notice new code.
            if isinstance(button, ipywidgets.Button):
                button.on_click(self._update)
        self._update()

    def _has_events(self) -> bool:
        return bool(self._scene and self._scene.event_name)

    def _choice_of_pace(self) -> ipywidgets.Dropdown:
        """A call that the learner chose starts event by event; a failing case, line by line."""
        name = self._scene.event_name if self._scene else ""
        by_event = f"{name} by {name}"
        expects_events = self._recording.events or (name and self._recording.is_unwritten)
        return ipywidgets.Dropdown(
            options=[BY_LINE, by_event],
            value=by_event if self._call.is_chosen and expects_events else BY_LINE,
            description="Go",
            style={"description_width": "initial"},
            layout={"width": "11em"},
        )

    def _replayed(self) -> Replay:
        return Replay(self._recording, self._scene, self._call.blame, self._pace.value != BY_LINE)

    def _change_pace(self, change: object) -> None:
        """Stay at the same moment of the call."""
        steps = self._replay.steps
        now = steps[self._position.value - 1] if steps else None
        self._replay = self._replayed()
        self._move_to(self._replay.index_near(now) if now else 0)
        self._update()

    def _move_to(self, index: int) -> None:
        self._is_moving = True
        self._position.max = max(len(self._replay.steps), 1)
        self._position.value = index + 1  # The slider keeps it within its range.
        self._is_moving = False

    def _update(self, change: object = None) -> None:
        if self._is_moving:
            return
        if (version := self._call.version()) != self._version:
            self._version = version
            self._recording = self._call.record(self._scene)
            self._replay = self._replayed()
            self._move_to(self._position.value - 1)
        index = self._position.value - 1
        self._page = self._replay.page(index)
        self._image.show(self._replay.picture(index))
        self._text.value = html("labtutor/notebook/stepper.html", "page", self._page)

    def __repr__(self) -> str:
        return str(self._page)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._with_a_still(super()._repr_mimebundle_(**options), self._image)
