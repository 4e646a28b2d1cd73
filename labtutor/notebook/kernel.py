"""Watch a kernel's cells: explain each error, and note what it leaves outdated."""

import traceback
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..course.cells import read_code
from ..explaining.crashes.crash import Cells
from ..running.bindings import UNSTORED
from ..running.errors import learner_frames, place
from ..running.source import ipython_shell
from .replaced import Versions
from .result import bundle_of

RED = "\x1b[31m{}\x1b[39m:{}"


class Cellwatch:
    """One for each kernel."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.notebook = Path()  # as it is saved
        self.typed: str | None = None  # in the cell that is running
        self.versions = Versions(shell.user_ns)
        self.explained: BaseException | None = None
        self.show_traceback = shell._showtraceback
        shell._showtraceback = self.show_error  # IPython's place for sending one elsewhere
        shell.events.register("pre_run_cell", self.before_cell)
        shell.events.register("post_run_cell", self.after_cell)

    def before_cell(self, info: Any) -> None:
        self.typed = info.raw_cell or ""
        if not getattr(info, "store_history", True):
            UNSTORED.append(self.typed)
        self.versions.begin(self.typed, getattr(info, "cell_id", None))

    def after_cell(self, result: Any) -> None:
        self.typed = None
        if result:
            self.versions.end(result.error_before_exec, result.error_in_exec)

    def why_outdated(self, names: Iterable[str]) -> str:
        """What to say if one of these is not the learner's latest."""
        return next(self.versions.reasons(names, self.notebook), "")

    def saved_cells(self) -> list[str]:
        with suppress(OSError, ValueError):
            return read_code(self.notebook)
        return []

    def cells(self) -> Cells:
        return Cells(self.shell.history_manager.input_hist_raw[1:], self.saved_cells())

    def show_error(self, kind: type, error: BaseException, lines: list[str]) -> None:
        """The card, and then Python's own words. Asked again, as by `%tb`, it gives them whole."""
        card = None
        if isinstance(error, Exception) and error is not self.explained:
            with suppress(Exception):  # The error itself must still be shown.
                card = self.card_for(error)
        self.explained = error
        if card:
            self.shell.display_pub.publish(bundle_of(card))
        if card and not isinstance(error, SyntaxError):
            name, _, message = "".join(traceback.format_exception_only(error)).partition(":")
            lines = [RED.format(name, message.rstrip()) if message else name.rstrip()]
        if kind is KeyboardInterrupt and (own := learner_frames(error)):  # It lands anywhere.
            lines = [place(*own[-1]), RED.format(kind.__name__, " you stopped it")]
        self.show_traceback(kind, error, lines)

    def card_for(self, error: Exception) -> Any:
        if self.typed is None:  # It is a widget's, with no cell to put a card under.
            return None
        from .error_card import on_crash, on_syntax  # It is slow to load.

        if isinstance(error, SyntaxError):
            return on_syntax(self.typed, self.shell.user_ns)
        return on_crash(error, self.cells())


@cache
def watch_of(shell: Any) -> Cellwatch:
    return Cellwatch(shell)


def watching(usual: Path) -> Cellwatch | None:
    """The watch on this kernel, if this is one. Its notebook is the `usual` one, unless it says."""
    shell = ipython_shell()
    if not shell or not hasattr(shell, "kernel"):
        return None
    watch = watch_of(shell)
    own = Path(Path(shell.user_ns.get("__session__", "")).name)
    watch.notebook = (own if own.suffix == ".ipynb" else usual).resolve()
    return watch
