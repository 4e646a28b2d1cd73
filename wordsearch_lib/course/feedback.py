"""The result of a check, in words and as a picture."""

import base64
import re
from collections import Counter
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from textwrap import indent
from typing import Any

import ipywidgets
from IPython.display import display

from ..direction import Direction
from ..explaining import explain
from ..grid import Grid, PuzzleError
from ..scan import STRAIGHT, scan
from ..search import Match
from ..show.answers import cells_in, match_in
from ..show.figure import Picture, draw
from ..show.panel import preformatted
from ..show.stepper import stepper
from .comparing import call_text, difference, shown
from .diagnosis import items
from .exercise import Args, Exercise, Function, Trial
from .shrinking import grid_of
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
            head = f"Passed: {self.name}. " * self.passed
            return [("head", head + self._advice)]
        name = self._helper or self.name
        parts = [
            ("head", f"Not yet: {self.name}." + f" Mistake: {self.mistake}." * bool(self.mistake))
        ]
        if self._helper:
            parts += [
                ("text", f"The fault lies in {name}, which {self.name} calls. Mend it first.")
            ]
        parts += [("text", self._advice)]
        if self._outside:
            them = " and ".join(self._outside)
            parts += [
                (
                    "text",
                    OUTSIDE.format(them),
                )
            ]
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
        watch = ["To step through this case, run lesson.watch()."] * self._can_watch()
        return "\n".join(lines + watch)

    def _repr_html_(self) -> str:
        html, picture = "", self._picture()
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

    def _picture(self) -> Picture | None:
        """The expected arrows beside the learner's."""
        if not self._trial:
            return None
        trial, args = self._trial, self._trial.args
        grid = Grid(["...", ".•.", "..."]) if list(args) == ["dr", "dc"] else grid_of(args)
        if not grid:
            return None
        sides = {"Expected": trial.expected, "Yours": trial.got}
        drawn = {title: sketch(grid, args, value) for title, value in sides.items()}
        if not any(any(each) for each in drawn.values()):
            if "puzzle" not in args:
                return None
            drawn = {"The puzzle": ([], [])}
        border = "puzzle" in args
        cell = min(0.38, 3.4 / (max(grid.height, grid.width) + 2))
        width, height = ((n + 2 * border) * cell for n in (grid.width, grid.height))
        half, tall = max(width, 1) + 0.6, height + 0.65
        figure = Picture(half * len(drawn), tall)
        for i, (title, (matches, marks)) in enumerate(drawn.items()):
            left, full = i * half + 0.4, half * len(drawn)
            ax = figure.add_axes((left / full, 0.1 / tall, width / full, height / tall))
            draw(grid, matches, marks=marks, border=border, ax=ax)
            if key := ax.get_legend():
                key.remove()  # The results are listed just above.
            ax.set_title(title, size=10, color="black", loc="left")
        said = (
            f"{title}: {', '.join(map(str, [*a, *b])) or 'no arrow'}"
            for title, (a, b) in drawn.items()
        )
        figure.set_label("; ".join(said)[:400])
        return figure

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


def sketch(grid: Grid, args: Args, value: Any) -> tuple[list[Match], list[tuple[int, int]]]:
    """The arrows and the marked cells that a result stands for."""
    lines = items(value)[:200]
    if list(args) == ["dr", "dc"]:
        return [Match("step", 2, 2, way, 2) for way in Direction if way.name == value], []
    if args.keys() & {"dictionary", "dictionary_file"}:  # These results name no places.
        words, matches = Counter(line for line in lines if isinstance(line, str)), []
        for match in scan(
            grid, words, directions=STRAIGHT[: 1 if "line" in args else 4], min_length=1
        ):
            words[match.word] -= 1
            matches += [match] * (words[match.word] >= 0)
        return matches, []
    return [match for match in map(match_in, lines) if match], cells_in(lines)
