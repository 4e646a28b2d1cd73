"""Whether the kernel still has a function that the learner has replaced in the notebook."""

from collections.abc import Iterator
from contextlib import suppress

from ..observing.cases import Function
from ..running.source import Definition, gathered, name_of
from .kernel import Cellwatch, meant_to_define
from .progress import digests

FAILED = (
    "the latest version of `{}` did not run, because its cell has an error. Mend that cell, run "
    "it, and try again."
)
NOT_RUN = "you have edited `{}` since its cell last ran. Run that cell, and try again."


def why_outdated(function: Function, watch: Cellwatch | None) -> str:
    """What to say if this function, or one that it uses, is not the learner's latest."""
    return next(reasons(function, watch), "") if watch else ""


def reasons(function: Function, watch: Cellwatch) -> Iterator[str]:
    used = gathered(function)[0]
    for name in [name_of(function), *(each.name for each in used)]:
        if name in watch.outdated and watch.outdated[name] is watch.shell.user_ns.get(name):
            yield FAILED.format(name)
    yield from (NOT_RUN.format(own.name) for own in used if is_edited(own, watch))


def is_edited(own: Definition, watch: Cellwatch) -> bool:
    """Whether the notebook has been saved since this ran, with only other versions of it."""
    with suppress(OSError, KeyError):
        if watch.notebook.stat().st_mtime > watch.ran_at[own.name]:
            cells = [each for each in watch.saved_cells() if own.name in meant_to_define(each)]
            ran = digests(own.text).get(own.name)
            return bool(cells) and all(digests(each).get(own.name) != ran for each in cells)
    return False
