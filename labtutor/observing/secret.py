"""A value that can be compared but not read: only digests of its parts are kept.

Whoever can run a check can also guess, so this stops a look and not a search.
"""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..phrases import count
from ..running.errors import BRIEF
from .plain import Array, Near, Other, Table, Tolerance

STEPS = 100  # into which a number's tolerance is cut. A digest is of the nearest step.
NEAREST_FIRST = sorted(range(-STEPS, STEPS + 1), key=abs)
DIGEST_BYTES = 8
WHOLE = "it"
KEYS = "the keys"
KINDS: dict[type, str] = {str: "a string", bool: "True or False", type(None): "None"}
KINDS |= {Array: "an array", frozenset: "a set"}

Seal = list[Any]  # its kind, its size, and then its parts' seals or else a digest and a step


@dataclass(frozen=True, repr=False)
class Secret:
    """`salt` differs from one exercise to another."""

    salt: str
    seal: Seal

    def __repr__(self) -> str:
        return "<not shown>"

    def difference(self, got: Any, name: str = WHOLE) -> str:
        """The first thing that is wrong with `got`, in words that give no more away; or ""."""
        return next(differences(self.seal, got, self.salt, name), "")


def secret_of(value: Any, salt: str, tolerance: Tolerance) -> Secret:
    return Secret(salt, sealed(value, salt, tolerance))


def kind_of(value: Any) -> str:
    if isinstance(value, Table):
        return "one column of a table" if value.columns is None else "a table"
    if type(value) is Other:
        return str(value)
    return "a number" if is_number(value) else KINDS.get(type(value), f"a {type(value).__name__}")


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Fraction | Decimal) and not isinstance(value, bool)


def size_of(value: Any) -> str:
    if isinstance(value, Array | Table):
        match value.shape:
            case [items]:
                return count(items, "item")
            case [rows, columns]:
                return f"{count(rows, 'row')} and {count(columns, 'column')}"
        return f"the shape {value.shape}"
    is_sized = type(value) in (list, tuple, set, frozenset, dict, str)
    return count(len(value), "character" if type(value) is str else "item") if is_sized else ""


def parts_of(value: Any) -> list[tuple[str, Any]] | None:
    """Each part, after the words for its place. Labels come before what they label."""
    if isinstance(value, Table):
        labels = [("the column labels", value.columns), ("the row labels", value.index)]
        return [(place, Labels(own or ())) for place, own in labels] + list(cells_of(value))
    if isinstance(value, Array):
        return list(cells_of(value))
    if isinstance(value, dict):
        keys = sorted(value, key=repr)
        return [
            (KEYS, Labels(keys)),
            *((f"the value for {key!r}", value[key]) for key in keys),
        ]
    if type(value) in (list, tuple):
        return [(f"the item at index {at}", item) for at, item in enumerate(value)]
    return None


class Labels(tuple[Any, ...]):
    """Values that are right or wrong together."""


def cells_of(value: Array | Table, within: tuple[int, ...] = ()) -> Iterator[tuple[str, Any]]:
    """Each cell of an array or a table, after the words for its place."""
    if isinstance(value, Table):
        for label, row in zip(value.index, value.rows, strict=True):
            for column, cell in zip(value.columns or [None], row, strict=False):
                across = "" if value.columns is None else f", column {column!r}"
                yield f"the value in row {label!r}{across}", cell
        return
    for at, item in enumerate(value):
        if isinstance(item, Array):
            yield from cells_of(item, (*within, at))
        else:
            yield f"the value at {[*within, at]}", item


def digest(salt: str, text: object) -> str:
    return hashlib.blake2b(ascii((salt, text)).encode(), digest_size=DIGEST_BYTES).hexdigest()


def text_of(value: Any) -> object:
    """The same for any two values that are equal."""
    if isinstance(value, set | frozenset):
        return sorted(ascii(text_of(each)) for each in value)
    if isinstance(value, tuple):
        return list(map(text_of, value))
    return f"{float(value):.12g}" if is_number(value) and abs(value) < 1e300 else repr(value)


def is_finite(value: Any) -> bool:
    return is_number(value) and (isinstance(value, int) or math.isfinite(value))


def sealed(value: Any, salt: str, tolerance: Tolerance) -> Seal:
    outline = [kind_of(value), size_of(value)]
    if (parts := parts_of(value)) is not None:
        return [*outline, [sealed(part, salt, tolerance) for _, part in parts]]
    if not is_finite(value):
        return [*outline, digest(salt, text_of(value)), 0]
    scale = 10.0 ** math.ceil(math.log10(abs(value))) if isinstance(value, Near) and value else 0
    step = max(tolerance.amount, tolerance.share * scale) / STEPS
    return [*outline, digest(salt, hex(round(Fraction(value) / Fraction(step)))), step]


def differences(seal: Seal, got: Any, salt: str, place: str) -> Iterator[str]:
    kind, size, inside, *step = seal
    if kind_of(got) != kind:
        yield f"{place} is {kind_of(got)}, and should be {kind}"
    elif size_of(got) != size and not isinstance(got, Labels):
        yield f"{place} has {size_of(got)}, and should have {size}"
    elif not step:
        for own, (within, part) in zip(inside, parts_of(got) or (), strict=True):
            inner = within if place == WHOLE else f"{within} of {place}"
            yield from differences(own, part, salt, inner)
    elif inside not in (digest(salt, each) for each in texts_near(got, *step)):
        if isinstance(got, Labels):
            or_order = "" if place.startswith(KEYS) else ", or are in another order"
            yield f"{place}, {BRIEF.repr(list(got))}, are not the right ones{or_order}"
        else:
            yield f"{place} is {BRIEF.repr(got)}: the right kind of value, but not the right one"


def texts_near(got: Any, step: float) -> Iterator[object]:
    if not step or not is_finite(got):
        yield text_of(got)
        return
    nearest = round(Fraction(got) / Fraction(step))
    yield from (hex(nearest + away) for away in NEAREST_FIRST)
