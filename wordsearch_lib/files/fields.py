"""Cut a line into its fields, at whichever separator it uses."""

import csv
import re
from typing import NamedTuple

BARS = str.maketrans("│┃║、，；", "|||,,;")
DASHED = re.compile(r"[^\W_]([-/·_])([^\W_]\1)+[^\W_]")  # as in C-A-T


class Fields(NamedTuple):
    """The parts of a line, with the empty ones, and without their quotes."""

    separator: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return list(filter(None, self.cells))


def split(raw: str) -> Fields:
    """A line's separator and its cells."""
    if not raw.isascii():
        raw = raw.translate(BARS)
    for separator in "|\t;,":
        if separator in raw:
            cells = [cell.strip() for cell in csv_cells(raw, separator)]
            fields = Fields(separator, all_unquoted(cells, raw))
            filled = fields.filled
            if " " in raw and is_mixed(filled):
                return Fields(" ", " ".join(filled).split())
            if len(filled) == 1 and len(filled[0]) > 1:
                return split(filled[0])  # The separators were only margins.
            return fields
    text = raw.strip()
    if dashed := DASHED.fullmatch(text):
        return Fields(dashed[1], text.split(dashed[1]))
    return Fields(" ", all_unquoted(unquoted(text).split(), raw))


def is_mixed(cells: list[str]) -> bool:
    """Whether these are single letters, some of them parted by spaces, as in "P I,G S"."""
    if len(cells) < 2 or max(map(len, cells)) == 1:
        return False
    return all(len(part) == 1 for cell in cells for part in cell.split())


def csv_cells(raw: str, separator: str) -> list[str]:
    """A line cut at each `separator` that is not in quotes. A lone quote is only a character."""
    if raw.count('"') < 2:
        return raw.split(separator)
    return next(csv.reader([raw], delimiter=separator, skipinitialspace=True))


def all_unquoted(cells: list[str], raw: str) -> list[str]:
    """The cells of `raw` without their quotes. Most lines have none, and are spared the work."""
    return list(map(unquoted, cells)) if '"' in raw or "'" in raw else cells


def unquoted(text: str) -> str:
    """`text` without one pair of quotes round it."""
    quoted = len(text) > 1 and text[0] == text[-1] in "\"'" and text[0] not in text[1:-1]
    return text[1:-1].strip() if quoted else text
