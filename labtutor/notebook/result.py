"""A check's feedback as text, as HTML, and as a widget.

Whatever draws is imported when it is first used, so that grading need not wait for it.
"""

import base64
import builtins
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any

from ..errors import InputError
from ..explaining.feedback import Feedback
from ..judging.subject import Subject
from .card import card_of

TEMPLATE = "labtutor/notebook/result.html"
PNG_SIZE = struct.Struct(">16xII")  # where a PNG file has its width and height
RIGHT_RESULT = "Its result is right; what is wrong is how it gets there."
OUTSIDE = (
    "It takes {} from outside the function, where another cell left a value. Did you mean one of "
    "its parameters, or a variable of its own?"
)
HIDES = (
    "A variable of yours is named {0}, which hides Python's own {0}. Give it another name, and "
    "then run del {0} in a cell, since the old one is still there."
)


class Note(str):
    """Text that shows in a notebook without quotes."""

    __repr__ = str.__str__

    def _repr_html_(self) -> str:
        from ..show.markup import html

        return html(TEMPLATE, "note", str(self))


class Refusal(Note):
    """Why something was not done. It may light a line of the learner's."""

    _parts: tuple[Any, ...] = ()

    @classmethod
    def at(cls, cause: str, listing: list[list[Any]], line: int, advice: str) -> "Refusal":
        made = cls("\n".join([cause, block(pointed_at(listing, line)), advice]))
        made._parts = cause, listing, line, advice
        return made

    def _repr_html_(self) -> str:
        from ..show.markup import html

        return html(TEMPLATE, "refusal", *self._parts or (str(self), [], 0, ""))


class Offer(Refusal):
    """A refusal with a button that does the thing after all."""

    _accept: Callable[[], Note]

    @classmethod
    def of(cls, cause: str, how: str, accept: Callable[[], Note]) -> "Offer":
        made = cls(f"{cause}\n{how}")
        made._accept = accept
        return made

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .buttons import Accept

        card = display(bundle_of(self), raw=True, display_id=True)

        def accept() -> None:
            card.update(bundle_of(self._accept()), raw=True)

        display(Accept("Export again, and keep a copy", accept)._repr_mimebundle_(), raw=True)


def bundle_of(card: Any) -> dict[str, str]:
    """A card as text and as HTML, for a notebook to choose from."""
    return {"text/plain": repr(card), "text/html": card._repr_html_()}


def unless_edited(bundle: dict[str, str], functions: Sequence[str]) -> dict[str, str]:
    """A card that gives way to a note if the page has one of these functions edited and not run."""
    from ..show.markup import html

    guarded = html(TEMPLATE, "unless_edited", bundle["text/html"], functions)
    return bundle | {"text/html": guarded} if functions else bundle


def pointed_at(listing: list[list[Any]], line: int) -> str:
    return "\n".join(f"{'>' if n == line else ' '} {n:2} {text}" for n, text in listing)


def program_report(checks: Sequence[Feedback]) -> str:
    """The named checks of a whole program, with the first failure in full."""
    if (first := checks[0]).mistake and not first.call:
        return f"It {first.mistake}, so no check was run.\n{first.error}".rstrip()
    lines = []
    for each in checks:
        skipped = "" if each.tried else ": not run, since the program had to be stopped so often"
        lines.append(f"{':)' if each else ':(' if each.tried else ':|'} {each.name}{skipped}")
        if each.call:
            named = f"Mistake: {each.mistake}. {each.advice}" if each.mistake else ""
            parts = filter(None, [named, each.error, each.difference, each.call])
            lines.append(indent("\n".join(parts), "    "))
    return "\n".join([*lines, f"{sum(map(bool, checks))} of {len(checks)} checks passed."])


@dataclass(frozen=True)
class Words:
    """The sentences round a failure's parts, which its text and its card share. Any may be ""."""

    head: str
    helper: str
    look: str
    outside: str
    case: str
    expected: str
    yours: str
    difference: str


def on_outside(names: Sequence[str]) -> str:
    """What to say of the variables that a function takes from other cells."""
    if hiding := [name for name in names if name in vars(builtins)]:
        return HIDES.format(hiding[0])
    return OUTSIDE.format(" and ".join(names)) if names else ""


def words_for(feedback: Feedback) -> Words:
    named = f" Mistake: {feedback.mistake}." if feedback.mistake else ""
    helper = f"This check runs {feedback.helper}, which fails its own. Mend that first."
    difference = "" if feedback.error else feedback.difference
    return Words(
        head=f"Not yet: {feedback.name}.{named}",
        helper=helper if feedback.helper else "",
        look=f"Look at line {feedback.line}, in {feedback.where}. {feedback.look}:",
        outside=on_outside(feedback.outside),
        case="The last line here goes wrong:"
        if feedback.is_last_line
        else "The smallest case that goes wrong:",
        expected="One right result" if feedback.is_loose else "Expected",
        yours="Yours printed" if feedback.printed else "Yours",
        difference=difference if feedback.expected or feedback.error else RIGHT_RESULT,
    )


@dataclass(frozen=True)
class Image:
    """A subject's picture, ready for a page."""

    png: str  # in base 64
    alt: str
    width: int  # in the page's pixels
    height: int


def image_of(figure: Any) -> Image:
    png, about = figure._repr_png_()
    across, down = PNG_SIZE.unpack_from(png)
    width = about["width"]
    return Image(base64.b64encode(png).decode(), about["alt"], width, width * down // across)


@dataclass(frozen=True, repr=False)
class Result(Feedback):
    """What a check found. `str(result)` is the feedback as plain text."""

    _replay: Callable[[], Any] | None = field(default=None, compare=False)
    _hint: Callable[[], str] | None = field(default=None, compare=False)
    _draw: Callable[[dict[str, Any]], Any] = field(default=Subject.picture, compare=False)
    _judged: Sequence[str] = field(default=(), compare=False)  # the functions that were tried

    def __repr__(self) -> str:
        if self.passed or not self.tried:
            return f"Passed: {self.name}. {self.advice}" if self else self.advice
        words = words_for(self)
        lines = [words.head, words.helper, block(self.error) if self.call else "", self.advice]
        if self.line and self.listing:
            lines += [words.look, block(pointed_at(self.listing, self.line))]
        lines.append(words.outside)
        if self.call:
            lines += [words.case, block(self.call), *self._results(words), words.difference]
        if self.hinted:
            lines.append(f'For a hint, run lesson.hint("{self.hinted}").')
        if self._replay:
            lines.append("To step through this case, run lesson.watch().")
        return "\n".join(filter(None, lines))

    def _results(self, words: Words) -> list[str]:
        if not self.expected:
            return []
        expected = [f"{words.expected}:", block(self.expected)]
        if self.error or not self.got:
            return expected
        return [*expected, f"{words.yours}:", block(self.got)]

    def _repr_html_(self) -> str:
        from ..show.markup import html

        if self.passed or not self.tried:
            return html(TEMPLATE, "no_failure", self, repr(self))
        figure = self._draw(self.sketch) if self.sketch else None
        image = image_of(figure) if figure else None
        short = card_of(self, image.width, image.height) if image else card_of(self, 0, 0)
        return html(TEMPLATE, "failure", self, words_for(self), short, image)

    def watch(self) -> Any:
        """The stepper, on the case that failed."""
        if not self._replay:
            raise InputError("there is no failing case that the stepper can step through")
        return self._replay()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .buttons import Buttons

        # The card is plain HTML, so that it is still there when the kernel is not.
        display(unless_edited(bundle_of(self), self._judged), raw=True)
        if self._hint or self._replay:
            display(Buttons(self._hint, self._replay)._repr_mimebundle_(), raw=True)


def block(text: str) -> str:
    return indent(text, "    ")
