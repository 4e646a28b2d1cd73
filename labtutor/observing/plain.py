"""A result as plain data, which can be compared and shown without running any code of its own."""

import math
import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType, ModuleType
from typing import Any

MAX_ITEMS = 100_000
ADDRESS = re.compile(r" at 0x[0-9A-Fa-f]+(?=>)")
UNCHANGING = (type(None), bool, bytes, complex, Decimal, Fraction, date, datetime, time, timedelta)
LONG_DECIMAL = re.compile(r"-?\d+\.\d{10,}(?:e[-+]\d+)?")
DECIMAL = re.compile(r"(-?\d+\.\d+(?:e[-+]\d+)?)")
SHOWN_ROWS = 10  # of a table
SHOWN_CELL = 24  # characters
HASHED_DIGITS = 5  # Floats in a set are taken for one another only if they agree so far.


@dataclass(frozen=True)
class Tolerance:
    """How far a float may be from the right one: a share of it or, near 0, an amount."""

    share: float = 0
    amount: float = 0

    def allows(self, right: float, other: float) -> bool:
        if math.isnan(right):
            return math.isnan(other)
        return math.isclose(right, other, rel_tol=self.share, abs_tol=self.amount)


EXACT = Tolerance()


class Near(float):
    """A float that equals any number within its tolerance, or within the other's."""

    tolerance = EXACT

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Near) and other.tolerance.allows(other, self):
            return True
        try:
            return isinstance(other, int | float | Fraction | Decimal) and self.is_near(other)
        except (OverflowError, ValueError):
            return False

    def is_near(self, other: int | float | Fraction | Decimal) -> bool:
        if self.tolerance == EXACT and not isinstance(other, float):
            return other == float(self)  # A long whole number would lose digits as a float.
        return self.tolerance.allows(self, float(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return 0 if math.isnan(self) else hash(round(float(self), HASHED_DIGITS))


def prints_alike(expected: str, got: str, tolerance: Tolerance) -> bool:
    """Whether two texts differ only in the last digits of floats that were not rounded."""
    ours = DECIMAL.split(expected)
    theirs = DECIMAL.split(got)
    if ours[::2] != theirs[::2]:
        return False
    for right, other in zip(ours[1::2], theirs[1::2], strict=True):
        is_unrounded = LONG_DECIMAL.fullmatch(right) or LONG_DECIMAL.fullmatch(other)
        is_padded = any(text.endswith("00") for text in (right, other))
        is_close = is_unrounded and not is_padded and tolerance.allows(float(right), float(other))
        if right != other and not is_close:
            return False
    return True


class Other(str):
    """Stands for a value that is not plain data. It equals nothing, whatever that claimed."""

    __repr__ = str.__str__
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return False


class Huge(int):
    """A number with more digits than Python will print."""

    def __repr__(self) -> str:
        return "<a huge number>"


class Array(list[Any]):
    """The items of a NumPy array. It equals only an array of the same shape."""

    def __init__(self, items: list[Any], shape: tuple[int, ...]) -> None:
        super().__init__(items)
        self.shape = shape

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Array) and self.shape == other.shape and list.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"array({self.as_lists()!r})"

    def as_lists(self) -> list[Any]:
        return [each.as_lists() if isinstance(each, Array) else each for each in self]


@dataclass(frozen=True, repr=False)
class Table:
    """A table of pandas or of datascience, or one column of pandas."""

    columns: list[Any] | None  # their labels, unless it is one column by itself
    index: list[Any]  # the rows' labels
    rows: list[list[Any]]

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.rows),) if self.columns is None else (len(self.rows), len(self.columns))

    def __repr__(self) -> str:
        """Its first rows, in columns."""
        head = [] if self.columns is None else [["", *self.columns]]
        body = [
            [label, *row] for label, row in zip(self.index, self.rows[:SHOWN_ROWS], strict=False)
        ]
        lines = [[str(cell)[:SHOWN_CELL] for cell in line] for line in head + body]
        widths = [max(map(len, column)) for column in zip(*lines, strict=False)]
        texts = ["  ".join(map(str.rjust, line, widths)) for line in lines]
        more = [f"... {len(self.rows):,} rows in all"] if self.rows[SHOWN_ROWS:] else []
        return "\n".join(texts + more) or "<an empty table>"


def as_table(table: Any, tolerance: Tolerance, depth: int) -> Table | Other:
    """Every kind of missing value counts as nan."""
    if table.size > MAX_ITEMS:
        return Other("<a huge table>")
    frame = table.to_frame() if table.ndim == 1 else table
    rows = frame.astype(object).where(frame.notna(), math.nan).to_numpy().tolist()
    columns = None if table.ndim == 1 else list(frame.columns)
    return Table(*plain([columns, list(frame.index), rows], {}, tolerance, depth + 1))


def without_addresses(text: str) -> str:
    """`text` without the addresses of objects. They change, as if state were left over."""
    return ADDRESS.sub("", text) if " at 0x" in text else text


def label(value: Any) -> str:
    """What a value is, much as Python says it, without running any code of the value's own."""
    kind = type(value)
    if kind in (FunctionType, BuiltinFunctionType, MethodType, MethodDescriptorType, type):
        owner = getattr(value, "__self__", None)
        is_method = kind is MethodDescriptorType or not isinstance(owner, ModuleType | None)
        noun = "class" if kind is type else "method" if is_method else "function"
        return f"<{noun} {getattr(value, '__name__', '')}>"
    if kind.__name__ == "list_reverseiterator":  # The learner knows it by the call that made it.
        return "<reversed object>"
    return f"<{kind.__name__} object>"


def plain(value: Any, seen: dict[int, Any], tolerance: Tolerance = EXACT, depth: int = 0) -> Any:
    """A copy of `value` in Python's own types, which no later call can change."""
    library = str(type(value).__module__).partition(".")[0]
    if library == "datascience" and hasattr(value, "to_df"):
        return as_table(value.to_df(), tolerance, depth)
    if library == "pandas":
        return of_pandas(value, tolerance, depth)
    if library == "numpy" and hasattr(value, "shape"):
        if value.size > MAX_ITEMS:
            return Other("<a huge array>")
        return as_array(plain(value.tolist(), {}, tolerance, depth + 1), value.shape)
    if type(value) in UNCHANGING:
        return value
    if isinstance(value, float):
        near = Near(value)
        near.tolerance = tolerance
        return near
    if isinstance(value, int) and value.bit_length() > 10_000:  # Python refuses to print it.
        return Huge(value)
    if isinstance(value, str | Integral):
        return without_addresses(str.__str__(value)) if isinstance(value, str) else int(value)
    kind = next((k for k in (list, tuple, dict, set, frozenset) if isinstance(value, k)), None)
    if not kind or len(value) > MAX_ITEMS or depth > 100:
        return Other(f"<a huge {type(value).__name__}>" if kind else label(value))
    if id(value) not in seen:
        seen[id(value)] = Other("<itself>")
        items = map(list, value.items()) if kind is dict else [value]
        copies = [[plain(each, seen, tolerance, depth + 1) for each in item] for item in items]
        seen[id(value)] = kind(copies if kind is dict else copies[0])
    return seen[id(value)]


def of_pandas(value: Any, tolerance: Tolerance, depth: int) -> Any:
    if type(value).__name__ in ("DataFrame", "Series"):
        return as_table(value, tolerance, depth)
    if hasattr(value, "__len__") and hasattr(value, "to_numpy"):  # such as an index
        return plain(value.to_numpy(), {}, tolerance, depth + 1)
    if isinstance(value, datetime | timedelta):
        return value.to_pydatetime() if isinstance(value, datetime) else value.to_pytimedelta()  # type: ignore[attr-defined]
    return str(value) if type(value).__name__ in ("Interval", "Period") else Other(label(value))


def as_array(items: Any, shape: tuple[int, ...]) -> Any:
    """Nested lists as an array of this shape. With no shape, it is a single value."""
    return Array([as_array(each, shape[1:]) for each in items], shape) if shape else items


def written_size(value: Any, known: dict[int, int]) -> int:
    """The items and characters in plain data, written out. It may hold one list many times over."""
    if isinstance(value, str):
        return len(value)
    if not isinstance(value, list | tuple | set | frozenset | dict):
        return 0
    if id(value) not in known:
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        known[id(value)] = len(value) + sum(written_size(part, known) for part in parts)
    return known[id(value)]


def output_lines(text: str) -> list[str]:
    """The lines with their ends. `splitlines` would also cut at several control characters."""
    return re.findall(r".*\n|.+", text)
