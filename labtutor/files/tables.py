"""CSV files as spreadsheets and course systems save them."""

import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from .read import read_text


@dataclass
class Table:
    """A header, and rows that are as long as it."""

    header: list[str]
    rows: list[list[str]]
    separator: str = ","

    def at(self, *names: str) -> int | None:
        """The first column with one of these names, in any letter case."""
        wanted = [name.lower() for name in names]
        places = (i for i, cell in enumerate(self.header) if cell.strip().lower() in wanted)
        return next(places, None)

    def cell(self, row: list[str], *names: str) -> str:
        return "" if (i := self.at(*names)) is None else row[i].strip()

    def widened(self, names: list[str]) -> list[int]:
        """Add the columns that it lacks, and give the place of each name. A name may repeat."""
        places: list[int] = []
        for name in names:
            free = [i for i, cell in enumerate(self.header) if cell == name and i not in places]
            places.append(free[0] if free else len(self.header))
            for row in [] if free else [self.header, *self.rows]:
                row.append(name if row is self.header else "")
        return places

    def text(self) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows([self.header, *self.rows])
        return text.getvalue()

    def data(self) -> bytes:
        return self.text().encode("utf-8-sig", "replace")  # The mark tells Excel that it is UTF-8.


def read_table(path: Path, is_header: Callable[[Table], object], wanted: str) -> Table:
    """The table under the first line that `is_header`, whatever its separator."""
    text = read_text(path)
    for separator in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        except csv.Error:
            continue
        for i, header in enumerate(rows[:20]):
            if is_header(Table(header, [])):
                below = [row for row in rows[i + 1 :] if "".join(row).strip()]
                width = max(map(len, [header, *below]))
                header, *below = (row + [""] * (width - len(row)) for row in [header, *below])
                return Table(header, below, separator)
    raise InputError(f"{path}: this is not {wanted}")


def as_text(cell: str) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    return f"'{cell}" if re.match(r"[\t\r]|\s*[=+\-@＝＋－＠]", cell) else cell


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def same(one: str, other: str) -> bool:
    """Whether two cells say the same. A spreadsheet writes numbers, and spaces, in its own way."""
    cells = [" ".join(cell.split()).removeprefix("'") for cell in (one, other)]
    with suppress(ValueError):
        return float(cells[0].replace(",", ".")) == float(cells[1].replace(",", "."))
    return cells[0] == cells[1]
