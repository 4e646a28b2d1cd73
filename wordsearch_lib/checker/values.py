"""A failing case as text: the call to paste, the two results, and where they first differ."""

from itertools import zip_longest
from typing import Any

from ..running.errors import Brief
from .arguments import Case, File
from .exercise import Raised

MAX_ROWS = 24
NAMES = {" ": "a space", "\n": "a line end", "\t": "a tab", None: "nothing more"}
KINDS: dict[type, str] = {kind: f"a {kind.__name__}" for kind in (list, tuple, set, dict)}
KINDS |= {str: "a string", int: "a number"}
SHORT = Brief()
SHORT.maxstring = SHORT.maxother = 160
SHORT.maxlist = SHORT.maxtuple = SHORT.maxset = SHORT.maxdict = SHORT.maxlevel = MAX_ROWS


def call_text(name: str, case: Case) -> str:
    """The call as Python, with a puzzle's rows one under another."""
    text = f"{name}("
    for value, kind in zip(case.values, case.kinds, strict=False):
        if isinstance(value, File):
            text += f"scratch_file({str(value)!r})"
        elif isinstance(value, set) and value:
            text += f"{{{repr(sorted(value))[1:-1]}}}"
        else:
            indent = " " * (len(text.splitlines()[-1]) + 1)
            text += repr(value).replace("], [", f"],\n{indent}[" if kind == "puzzle" else "], [")
        text += ", "
    return text.removesuffix(", ") + ")"


def shown(value: Any) -> str:
    """A result as Python writes it, so that its spaces and line ends show."""
    if type(value) is str and "\n" in value[:-1]:
        rows = [SHORT.repr(line) for line in value[:10_000].splitlines(keepends=True)]
    elif isinstance(value, list) and len(SHORT.repr(value)) > 44:
        rows = [f" {SHORT.repr(item)[:300]}," for item in value[: MAX_ROWS + 1]]
        rows[0] = "[" + rows[0][1:]
        rows[-1] = rows[-1][:-1] + "]"
    else:
        return SHORT.repr(value)[:600]
    return "\n".join(rows if len(rows) <= MAX_ROWS else [*rows[:MAX_ROWS], "... and more"])


def difference(expected: Any, got: Any) -> str:
    """One sentence on the first difference, where that could be hard to see."""
    if isinstance(expected, Raised) or isinstance(got, Raised) or got is None or expected == got:
        return ""
    if type(expected) is not type(got):
        ours, theirs = (KINDS.get(type(v), "another kind of value") for v in (expected, got))
        return f"We expected {ours} where yours has {SHORT.repr(got)[:40]}, which is {theirs}."
    if isinstance(expected, set):
        sides = (("lacks", expected - got), ("should not have", got - expected))
        return " ".join(f"Yours {how} {min(map(SHORT.repr, odd))}." for how, odd in sides if odd)
    if not isinstance(expected, str | list | tuple) or not expected or not got:
        return ""
    pairs: list[tuple[Any, Any]] = list(zip_longest(expected, got))
    i = next((i for i, pair in enumerate(pairs) if pair[0] != pair[1]), 0)
    if isinstance(expected, str):
        if not i and (expected[0] + got[0]).split() == [expected[0] + got[0]]:
            return ""  # They differ plainly, from the start.
        place = f"After {expected[:i][-24:]!r}" if i else "At the start"
        ours, theirs = (NAMES.get(letter, ascii(letter)) for letter in pairs[i])
        return f"{place} we expected {ours}, and yours has {theirs}."
    if len(expected) != len(got):
        return f"We expected a length of {len(expected)}, and yours has {len(got)}."
    inner = difference(*pairs[i])
    return inner and f"At index {i}: {inner[0].lower()}{inner[1:]}"
