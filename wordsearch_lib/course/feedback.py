"""A check's verdict as text, as HTML, and as a widget.

Whatever draws is imported when it is first used, so that grading need not wait for it.
"""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any

from ..checker.verdict import Verdict
from ..grid import PuzzleError

OUTSIDE = (
    "It takes {} from outside the function, where another cell left a value. Did you mean one of "
    "its parameters, or a variable of its own?"
)


class Note(str):
    """Text that shows in a notebook without quotes."""

    __repr__ = str.__str__

    def _repr_html_(self) -> str:
        from ..show.markup import html

        return html("course/feedback.html", "note", str(self))


def program_report(verdicts: Sequence[Verdict]) -> str:
    """The named checks of a whole program, with the first failure in full."""
    if (first := verdicts[0]).mistake and not first.call:
        return f"It {first.mistake}, so no check was run.\n{first.error}".rstrip()
    lines = []
    for each in verdicts:
        skipped = "" if each.tried else ": not run, since the program had to be stopped so often"
        lines.append(f"{':)' if each else ':(' if each.tried else ':|'} {each.name}{skipped}")
        if each.call:
            named = f"Mistake: {each.mistake}. {each.advice}" if each.mistake else ""
            parts = filter(None, [named, each.error, each.difference, each.call])
            lines.append(indent("\n".join(parts), "    "))
    return "\n".join([*lines, f"{sum(map(bool, verdicts))} of {len(verdicts)} checks passed."])


@dataclass(frozen=True, repr=False)
class Result(Verdict):
    """What a check found. `str(result)` is the feedback as plain text."""

    _replay: Callable[[], Any] | None = field(default=None, compare=False)

    def _parts(self) -> list[tuple[str, str]]:
        """The feedback, in pieces: "head", "text", "code", "listing", or a result's label."""
        if self.passed or not self.tried:
            return [("head", f"Passed: {self.name}. {self.advice}" if self else self.advice)]
        named = f" Mistake: {self.mistake}." if self.mistake else ""
        parts = [("head", f"Not yet: {self.name}.{named}")]
        if self.helper:
            blame = f"The fault lies in {self.helper}, which {self.name} calls. Mend it first."
            parts.append(("text", blame))
        parts += [("code", self.error if self.call else ""), ("text", self.advice)]
        if self.line and self.listing:
            parts += [("text", f"Look at line {self.line}, in {self.where}. {self.look}:")]
            marked = (f"{'>' if n == self.line else ' '} {n:2} {text}" for n, text in self.listing)
            parts += [("listing", "\n".join(marked))]
        if self.outside:
            parts.append(("text", OUTSIDE.format(" and ".join(self.outside))))
        if self.call:
            parts += [("text", "The smallest case that goes wrong:"), ("code", self.call)]
            if not self.expected:
                parts.append(("text", "Its result is right; what is wrong is how it gets there."))
            elif self.error:
                parts += [("Expected", self.expected)]
            else:
                yours = "Yours printed" if self.printed else "Yours"
                parts += [("Expected", self.expected), (yours, self.got), ("text", self.difference)]
        if self.hinted:
            parts.append(("text", f'For a hint, run lesson.hint("{self.hinted}").'))
        return [(kind, text) for kind, text in parts if text]

    def __repr__(self) -> str:
        lines = []
        for kind, text in self._parts():
            if kind not in ("head", "text", "code", "listing"):
                lines.append(f"{kind}:")
            lines.append(text if kind in ("head", "text") else indent(text, "    "))
        if self._replay:
            lines.append("To step through this case, run lesson.watch().")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from ..show.markup import html
        from .sketch import picture_of

        png, about = picture._repr_png_() if (picture := picture_of(self)) else (b"", {})
        encoded = base64.b64encode(png).decode()
        return html("course/feedback.html", "feedback", self, self._parts(), encoded, about)

    def watch(self) -> Any:
        """The stepper, on the case that failed."""
        if not self._replay:
            raise PuzzleError("there is no failing case with a puzzle in it to step through")
        return self._replay()

    def _ipython_display_(self) -> None:
        from IPython.display import display
        from ipywidgets import Button

        from ..show.panel import Controls

        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if self._replay:
            box = Controls([Button(description="Step through this case", layout={"width": "16em"})])
            box.children[0].on_click(lambda _: setattr(box, "children", [self.watch()]))
            box._leave_a_still()
            display(box._repr_mimebundle_() | {"text/plain": ""}, raw=True)
