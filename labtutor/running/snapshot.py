"""A running function's variables as short texts, made without running any of the learner's code."""

from collections import deque
from collections.abc import Iterable
from io import IOBase
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

from ..files.scratch import unscratched
from .errors import BRIEF
from .source import names_in

ROOM = 160  # characters for one value, roughly
LEAST_ROOM = 24
MAX_DEPTH = 6
MAX_SORTED = 200  # items of a set. A larger one is too slow to sort at every step.
# Modules whose values print themselves briefly, and with no help from the learner's code.
PLAIN = ("datetime", "decimal", "fractions", "pathlib", "re")
BRACKETS: dict[Any, str] = {
    list: "[{}]",
    tuple: "({})",
    dict: "{{{}}}",
    set: "{{{}}}",
    frozenset: "frozenset({{{}}})",
    deque: "deque([{}])",
}


def snapshot(frames: Iterable[FrameType]) -> dict[str, str]:
    """The variables of these frames, outermost first, and then the outside data that they use."""
    own: dict[str, Any] = {}
    outside: dict[str, Any] = {}
    for frame in frames:
        own |= frame.f_locals
        used = sorted(frame.f_globals.keys() & names_in(frame.f_code))
        outside |= {name: frame.f_globals[name] for name in used}
    return {
        name: brief(value)
        for name, value in (own | outside | own).items()
        if name.isidentifier() and not name.startswith("__")
        if not callable(value) and not isinstance(value, ModuleType)
    }


def brief(value: Any, room: int = ROOM, depth: int = 0) -> str:
    """A value as Python writes it. A long one keeps its start and its end, where it grows."""
    if type(value) is str:
        return brief_text(value, max(room, LEAST_ROOM))
    if value is None or type(value) in (int, bool, float, complex, range, bytes):
        return BRIEF.repr(value)
    for kind in BRACKETS:
        if isinstance(value, kind):
            return brief_collection(value, kind, room, depth)
    if isinstance(value, IOBase):
        return "<a file>"
    if type(value).__module__.partition(".")[0] in PLAIN:
        return unscratched(BRIEF.repr(value))
    fields = getattr(value, "__dict__", None) if not callable(value) else None
    inside = f" {brief(fields, room, depth + 1)}" if fields else ""
    return f"<{type(value).__name__}{inside}>"


def brief_text(text: str, room: int) -> str:
    if "labtutor-" in text[:ROOM]:
        text = unscratched(text)
    if len(text) <= room:
        return repr(text)
    return f"{text[: room // 2]!r} ... {text[-room // 2 :]!r} ({len(text):,} characters)"


def brief_collection(value: Any, kind: Any, room: int, depth: int) -> str:
    """It is read by the methods of `kind`, since those of a subclass could do anything."""
    size = kind.__len__(value)
    if not size:
        return repr(kind())
    if depth > MAX_DEPTH or room <= 0:
        return BRACKETS[kind].format("...")

    def item_text(item: Any, room: int) -> str:
        text = brief(item, room, depth + 1)
        if kind is dict:
            return f"{text}: {brief(dict.get(value, item), room, depth + 1)}"
        return text

    is_set = kind in (set, frozenset)
    items = kind.__iter__(value)
    if is_set and size <= MAX_SORTED:
        items = sorted(items, key=lambda item: item if type(item) is str else brief(item))
    texts = []
    for item in islice(items, ROOM):
        texts.append(item_text(item, room))
        room -= len(texts[-1]) + len(", ")
        if room <= 0:
            break
    left_out = size - len(texts)
    if left_out > 1 or (left_out and is_set):
        texts.append("...")
    if left_out and not is_set:
        last = next(dict.__reversed__(value)) if kind is dict else kind.__getitem__(value, -1)
        texts.append(item_text(last, 0 if depth else LEAST_ROOM))
    whole = BRACKETS[kind].format(", ".join(texts) + ("," if kind is tuple and size == 1 else ""))
    return f"{whole} ({size:,} items)" if "..." in texts and not depth else whole
