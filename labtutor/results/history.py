"""What earlier runs wrote, and for which work. Whatever else a cell holds is a person's."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from ..errors import InputError
from ..files.save import replace_file
from ..files.tables import same

VERSION = 1
OVERRIDE = "To replace what a person has written, give --regrade."


@dataclass(frozen=True)
class Written:
    """The cells that one run made for one row, whether or not it could write them in."""

    work: str  # a digest of what was marked, or "" if that is not known
    cells: dict[str, str]


class History:
    """For each row of a file, what the kit has written there, the latest last."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.rows: dict[str, list[Written]] = {}
        if path and path.exists():
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                stored = json.loads(path.read_bytes())
                if stored["version"] == VERSION:
                    rows = stored["rows"].items()
                    self.rows = {key: [Written(**each) for each in own] for key, own in rows}
                    return
            raise InputError(f"{path}: it is damaged, or from a later release. Move it away.")

    def of(self, key: str) -> list[Written]:
        return self.rows.get(key, [])

    def wrote(self, key: str, column: str, cell: str) -> bool:
        return any(same(each.cells.get(column, ""), cell) for each in self.of(key))

    def add(self, key: str, written: Written) -> None:
        self.rows[key] = [*(each for each in self.of(key) if each != written), written]

    def save(self) -> None:
        if self.path:
            rows = {key: list(map(asdict, own)) for key, own in self.rows.items()}
            replace_file(self.path, json.dumps({"version": VERSION, "rows": rows}).encode())
