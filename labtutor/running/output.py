"""Keep a cell's flood of output from a notebook's page: show its start and its end."""

import sys
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from .browser import IN_BROWSER
from .source import ipython_shell

MAX_CHARACTERS = 200_000  # printed by one cell
MAX_LINES = 5000
DISPLAY_LINES = 25  # for which one `display` counts
END_LINES = 6  # of each end of a flood
END_CHARACTERS = 600
END_DISPLAYS = 2
END_PIECES = 1000  # of text, from which an end's lines are taken
AT_ONCE = 200  # messages to a page. Later text is gathered, since each message is slow to show.
GATHER_SECONDS = 0.25
PAUSE_SECONDS = 0.05  # for the page, after a later message that cannot be gathered
TO_STOP = "wait, and it will be stopped" if IN_BROWSER else "press the square button to stop it"
CAPPED = (
    "\n[This cell has shown so much that only the start and the end are kept. If it is still "
    f"running, it may be in an endless loop: {TO_STOP}.]\n"
)


@dataclass(frozen=True)
class Piece:
    """Some text for a stream's `write`, or else one display."""

    send: Callable[..., Any]
    text: str | None = None


def one_end(pieces: list[Piece], is_last: bool) -> list[Piece]:
    """The few lines and displays at the start or at the end."""
    step = -1 if is_last else 1
    kept = []
    lines = END_LINES + is_last  # The last line's own end is no break between two.
    characters = END_CHARACTERS
    displays = END_DISPLAYS
    for piece in pieces[::step]:
        if piece.text is None:
            displays -= 1
        if min(lines - 1, characters - 1, displays) < 0:
            break
        if piece.text is not None:
            part = "\n".join(piece.text[::step][:characters].split("\n")[:lines])
            lines -= piece.text.count("\n")
            characters -= len(piece.text)
            piece = Piece(piece.send, part[::step])
        kept.append(piece)
    return kept[::step]


class Output:
    """All that one cell shows passes through here."""

    def __init__(self, clear: Callable[[], None], write: Callable[[str], Any]) -> None:
        self.clear = clear
        self.write = write
        self.is_running = False
        self.is_flood = False
        self.messages = 0
        self.gathered: list[Piece] = []
        self.sent_at = 0.0
        self.start_afresh()

    def start_afresh(self) -> None:
        self.characters = 0
        self.lines = 0
        self.first: list[Piece] = []
        self.last: deque[Piece] = deque(maxlen=END_PIECES)

    def begin(self) -> None:
        self.end()
        self.start_afresh()
        self.messages = 0
        self.is_running = True

    def take(self, piece: Piece) -> None:
        if not self.is_running:
            self.send([piece])
            return
        self.characters += len(piece.text or "")
        self.lines += DISPLAY_LINES if piece.text is None else piece.text.count("\n")
        self.first += [piece] if len(self.first) < END_PIECES else []
        self.last.append(piece)
        if self.is_flood:
            return
        if self.lines > MAX_LINES or self.characters > MAX_CHARACTERS:
            self.is_flood = True
            self.gathered = []
            self.clear()
            self.send([*one_end(self.first, is_last=False), Piece(self.write, CAPPED)])
            return
        self.gathered.append(piece)
        can_wait = IN_BROWSER and self.messages > AT_ONCE and piece.text is not None
        if not can_wait or time.monotonic() > self.sent_at + GATHER_SECONDS:
            self.flush()

    def flush(self) -> None:
        gathered = self.gathered
        self.gathered = []
        self.send(gathered)

    def send(self, pieces: list[Piece]) -> None:
        """Text that goes on in the same stream is one message."""
        texts: list[str] = []
        for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
            texts += [] if piece.text is None else [piece.text]
            if not (texts and following and following.send == piece.send):
                piece.send(*["".join(texts)] if texts else [])
                texts = []
                self.messages += 1
                self.sent_at = time.monotonic()

    def redraw(self, act: Callable[[], None], clears: bool) -> None:
        """An animation replaces what it shows, so it is no flood. It must only not be too fast."""
        if self.is_flood:
            return
        self.flush()
        act()
        self.messages += 1
        if clears:
            self.start_afresh()
        if self.is_running and self.messages > AT_ONCE:
            time.sleep(PAUSE_SECONDS)

    def end(self, result: object = None) -> None:
        """The cell has finished, or is about to show its error or its value."""
        self.flush()
        self.is_running = False
        if self.is_flood:
            self.is_flood = False
            self.send(one_end(list(self.last), is_last=True))


@cache
def output_of(shell: Any) -> Output:
    """Stand between a kernel's cells and its page."""
    publisher = shell.display_pub
    publish = publisher.publish
    clear = publisher.clear_output
    hook = shell.displayhook
    output = Output(clear, partial(type(sys.stdout).write, sys.stdout))

    def written(write: Callable[[str], Any], text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        output.take(Piece(write, text))
        return len(text)

    def published(*given: Any, **named: Any) -> None:
        act = partial(publish, *given, **named)
        if named.get("update"):
            output.redraw(act, clears=False)
        else:
            output.take(Piece(act))

    def after_the_end(show: Callable[..., None], *given: Any, **named: Any) -> None:
        output.end()
        show(*given, **named)

    def begin(info: object) -> None:
        """IPython gives a stream another `write` for each cell."""
        output.begin()
        for stream in sys.stdout, sys.stderr:
            if getattr(stream.write, "func", None) is not written:
                vars(stream)["write"] = partial(written, stream.write)

    publisher.publish = published
    publisher.clear_output = lambda wait=False: output.redraw(partial(clear, wait), clears=True)
    shell.showtraceback = partial(after_the_end, shell.showtraceback)
    hook.start_displayhook = partial(after_the_end, hook.start_displayhook)
    shell.events.register("pre_run_cell", begin)
    shell.events.register("post_run_cell", output.end)
    return output


def cap_what_cells_show() -> None:
    shell = ipython_shell()
    if shell and hasattr(shell, "kernel"):
        output_of(shell)
