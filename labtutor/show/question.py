"""A question with a few choices, and something to say about each."""

import re

import ipywidgets

from .controls import Controls
from .markup import html


class Question(Controls):
    """`choices` gives the feedback on each choice; that on the right one starts with "Yes"."""

    def __init__(self, question: str, choices: dict[str, str]) -> None:
        self._plain = "\n".join([f"Predict: {question}", *(f"  ( ) {text}" for text in choices)])
        buttons = ipywidgets.RadioButtons(
            options=list(choices), value=None, layout={"width": "auto"}
        )
        reply = ipywidgets.HTML()

        def answer(change: object) -> None:
            text = choices[buttons.value]
            text = text if re.match(r"Yes\b", text) else f"Not quite. {text}"
            reply.value = html("labtutor/show/widgets.html", "reply", text)

        buttons.observe(answer, "value")
        asked = ipywidgets.HTML(html("labtutor/show/widgets.html", "question", question))
        super().__init__([asked, buttons, reply])

    def __repr__(self) -> str:
        return self._plain

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        self._leave_a_still(text=self._plain)
        return {**super()._repr_mimebundle_(**options), "text/plain": self._plain}
