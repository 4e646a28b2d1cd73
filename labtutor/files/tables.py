"""CSV files as spreadsheets and course systems save them."""

import csv
import io
import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ..errors import InputError
from .read import read_text


@dataclass
class Table:
    """A header, and rows that are as long as it."""

    header: list[str]
    rows: list[list[str]]
    separator: str = ","
    above: list[list[str]] = field(default_factory=list)  # the lines before the header

    def at(self, *names: str) -> int | None:
        """The first column with one of these names, in any letter case."""
        return first_column(tuple(self.header), names)

    def cell(self, row: list[str], *names: str) -> str:
        return "" if (i := self.at(*names)) is None else row[i].strip()

    def places(self, names: list[str]) -> list[int | None]:
        """The column of each name, if it has one. A name may repeat."""
        found: list[int | None] = []
        for name in names:
            free = [i for i in range(len(self.header)) if i not in found]
            exact = [i for i in free if self.header[i] == name]
            alike = [i for i in free if self.header[i].strip().lower() == name.lower()]
            found.append(next(iter(exact + alike), None))
        return found

    def widened(self, names: list[str]) -> list[int]:
        """Add the columns that it lacks, and give the place of each name."""
        places = zip(names, self.places(names), strict=True)
        return [self.add_column(name) if place is None else place for name, place in places]

    def add_column(self, name: str) -> int:
        self.header.append(name)
        for row in self.rows:
            row.append("")
        return len(self.header) - 1

    def add_row(self) -> list[str]:
        self.rows.append([""] * len(self.header))
        return self.rows[-1]

    def text(self) -> str:
        text = io.StringIO()
        lines = [*self.above, self.header, *self.rows]
        csv.writer(text, delimiter=self.separator).writerows(lines)
        return text.getvalue()

    def data(self) -> bytes:
        return self.text().encode("utf-8-sig", "replace")  # The mark tells Excel that it is UTF-8.


@lru_cache  # It is asked for every row.
def first_column(header: tuple[str, ...], names: tuple[str, ...]) -> int | None:
    wanted = [name.lower() for name in names]
    return next((i for i, cell in enumerate(header) if cell.strip().lower() in wanted), None)


def read_table(path: Path, is_header: Callable[[Table], object], wanted: str) -> Table:
    """The table under the first line that `is_header`, whatever its separator."""
    text = read_text(path)
    for separator in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        except csv.Error:
            continue
        for i, header in enumerate(rows):
            if is_header(Table(header, [])):
                below = [row for row in rows[i + 1 :] if "".join(row).strip()]
                width = max(map(len, [header, *below]))
                header, *below = (row + [""] * (width - len(row)) for row in [header, *below])
                return Table(header, below, separator, rows[:i])
    raise InputError(f"{path}: this is not {wanted}")


def as_text(cell: str) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    return f"'{cell}" if re.match(r"[\t\r]|\s*[=+\-@＝＋－＠]", cell) else cell


def number(value: float) -> str:
    return f"{round(value, 2):g}"


@lru_cache
def to_number(cell: str) -> float | None:
    """The number in a cell, with a decimal point or a decimal comma."""
    with suppress(ValueError):
        value = float(cell.strip().removeprefix("'").replace(",", "."))
        if math.isfinite(value):
            return value
    return None


def same(one: str, other: str) -> bool:
    """Whether two cells say the same. A spreadsheet writes numbers, and spaces, in its own way."""
    if one == other or one.removeprefix("'").split() == other.removeprefix("'").split():
        return True
    return to_number(one) is not None and to_number(one) == to_number(other)
