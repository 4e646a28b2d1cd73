"""The result of a check, in words and as a picture."""

import base64
import re
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from textwrap import indent

import ipywidgets
from IPython.display import display

from ..grid import PuzzleError
from ..running.explaining import explain
from ..show.panel import preformatted
from ..show.stepper import stepper
from .comparing import call_text, difference, shown
from .exercise import Args, Exercise, Function, Trial
from .sketching import picture_of
from .trials import fresh

OUTSIDE = (
    "It takes {} from outside the function, where another cell left a value. Did you mean one of "
    "its parameters, or a variable of its own?"
)
CHANGING = re.compile(
    r" at 0x[0-9A-Fa-f]+|[^\s']*wordsearch-\w+[\\/]+"
)  # addresses, scratch folders


def card(html: str, colour: str = "#888888") -> str:
    """Feedback with a coloured edge. The classes keep "$x$" from being set as mathematics."""
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="padding:2px 12px;line-height:1.6;'
        f'max-width:56em;border-left:5px solid {colour}">{html}</div>'
    )


class Note(str):
    """Text that shows in a notebook without quotes."""

    __repr__ = str.__str__

    def _repr_html_(self) -> str:
        return card(preformatted(escape(self)))


@dataclass(frozen=True, repr=False)
class Result:
    """What a check found. `str(result)` is the feedback as plain text."""

    name: str
    passed: bool
    mistake: str | None = None  # a short name, when the behaviour shows which mistake it is
    tried: bool = True
    _: KW_ONLY
    _exercise: Exercise = field(compare=False)
    _function: Function = field(compare=False)
    _advice: str = ""
    _helper: str = ""  # the called function that is at fault; the private fields are then its own
    _outside: tuple[str, ...] = ()  # variables that it takes from other cells
    _before: Args | None = None  # a call that has to come first
    _trial: Trial | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.passed

    def _parts(self) -> list[tuple[str, str]]:
        """The feedback, in pieces of four kinds: "head", "text", "code", and a result's label."""
        if self.passed or not self.tried:
            head = f"Passed: {self.name}. " if self.passed else ""
            return [("head", head + self._advice)]
        name = self._helper or self.name
        parts = [
            (
                "head",
                f"Not yet: {self.name}." + (f" Mistake: {self.mistake}." if self.mistake else ""),
            )
        ]
        if self._helper:
            parts += [
                ("text", f"The fault lies in {name}, which {self.name} calls. Mend it first.")
            ]
        parts += [("text", self._advice)]
        if self._outside:
            parts += [("text", OUTSIDE.format(" and ".join(self._outside)))]
        if trial := self._trial:
            calls = [call_text(name, args) for args in (self._before, trial.args) if args]
            parts += [("text", "The smallest case that goes wrong:"), ("code", "\n".join(calls))]
            if trial.got == trial.expected:
                parts += [("text", "Its result is right; what is wrong is how it gets there.")]
            elif trial.run.error:
                parts += [("Expected", shown(trial.expected)), ("code", explain(trial.run))]
            else:
                parts += [("Expected", shown(trial.expected))]
                parts += [("Yours printed" if self._exercise.prints else "Yours", shown(trial.got))]
                parts += [("text", difference(trial.expected, trial.got))]
        if self._exercise.hints:
            parts += [("text", f'For a hint, run lesson.hint("{self._exercise.name}").')]
        return [(kind, CHANGING.sub("", text)) for kind, text in parts if text]

    def __repr__(self) -> str:
        lines = []
        for kind, text in self._parts():
            if kind not in ("head", "text", "code"):
                lines.append(f"{kind}:")
            lines.append(text if kind in ("head", "text") else indent(text, "    "))
        if self._can_watch():
            lines.append("To step through this case, run lesson.watch().")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        html, picture = "", self._trial and picture_of(self._trial)
        for kind, text in self._parts():
            if kind in ("head", "text"):
                weight = "bold" if kind == "head" else "normal"
                html += (
                    f'<div style="white-space:pre-wrap;font-weight:{weight}">{escape(text)}</div>'
                )
            elif kind == "code":
                html += preformatted(escape(text))
            else:
                html += (
                    '<div style="display:inline-block;vertical-align:top;margin-right:2em;'
                    f'min-width:16em"><b>{kind}</b>{preformatted(escape(text))}</div>'
                )
        if picture:
            data, about = picture._repr_png_()
            html += (
                f'<img alt="{escape(about["alt"])}" width="{about["width"]}" style="max-width:100%;'
                f'margin:6px 0" src="data:image/png;base64,{base64.b64encode(data).decode()}">'
            )
        return card(html, "#009E73" if self.passed else "#D55E00" if self.tried else "#888888")

    def _can_watch(self) -> bool:
        return self._trial is not None and "puzzle" in self._trial.args

    def watch(self) -> ipywidgets.Box:
        """The stepper, on the case that failed."""
        if not self._trial or not self._can_watch():
            raise PuzzleError("there is no failing case with a puzzle in it to step through")
        return stepper(
            self._function, fresh(self._trial.args), list(self._trial.args).index("puzzle")
        )

    def _ipython_display_(self) -> None:
        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if self._can_watch():
            button = ipywidgets.Button(
                description="Step through this case", layout={"width": "16em"}
            )
            box = ipywidgets.VBox([button])
            button.on_click(lambda _: setattr(box, "children", [self.watch()]))
            display(box._repr_mimebundle_() | {"text/plain": ""}, raw=True)
