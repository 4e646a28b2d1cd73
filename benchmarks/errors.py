"""Cards for errors, beside friendly-traceback: python benchmarks/errors.py [--read] FILE ...

Each file has cells that do not parse, or cells that crash. A reader must judge whether words
explain or mislead: --read prints both tools' words, under the cause. Without it, the script gives
what needs no reader: the times, and how often the corrected line is the one that was meant.
"""

import linecache
import statistics
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import friendly_traceback

from labtutor.explaining.crashes.crash import Cells
from labtutor.notebook.error_card import ErrorCard, on_crash, on_syntax

Entry = dict[str, Any]


def run(cell: str, names: dict[str, Any]) -> None:
    place = f"<cell {hash(cell)}>"
    linecache.cache[place] = (0, None, cell.splitlines(True), place)
    with redirect_stdout(StringIO()):
        exec(compile(cell, place, "exec"), names)


def error_of(entry: Entry) -> Exception:
    for name, text in entry.get("files", {}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    names = {"__name__": "__main__"}
    for cell in entry.get("before", []):
        run(cell, names)
    try:
        run(entry["source"], names)
    except Exception as error:
        while error.__traceback__ and error.__traceback__.tb_frame.f_code.co_filename == __file__:
            error.__traceback__ = error.__traceback__.tb_next
        return error
    raise ValueError(f"{entry['name']} ran without an error")


def ours(entry: Entry, error: Exception) -> ErrorCard | None:
    if "meant" in entry:
        return on_syntax(entry["source"], ())
    cells = [*entry["before"], entry["source"]]
    return on_crash(error, Cells(cells, [*entry["skipped"], *cells]))


def peers(error: Exception) -> str:
    """Its guess at the cause, and its hint."""
    data = friendly_traceback.core.FriendlyTraceback(type(error), error, error.__traceback__)
    data.compile_info()
    return " ".join(f"{data.info.get('suggest', '')} {data.info.get('cause', '')}".split())


def timed(times: list[float], work: Callable[..., Any], *given: Any) -> Any:
    start = time.process_time()
    try:
        return work(*given)
    except Exception as error:
        return f"(it failed: {error!r})"
    finally:
        times.append(time.process_time() - start)


def is_as_meant(entry: Entry, card: ErrorCard) -> bool:
    """Whether the card corrects just the lines that differ, as they were meant, but for spaces."""
    pairs = zip(entry["source"].split("\n"), entry["meant"].split("\n"), strict=False)
    meant = {at: "".join(new.split()) for at, (old, new) in enumerate(pairs, 1) if old != new}
    return meant == {point.line: "".join(point.corrected.split()) for point in card.points}


def measure(file: Path, is_read: bool) -> None:
    entries = tomllib.loads(file.read_text(encoding="utf-8"))["cell"]
    times: dict[str, list[float]] = {"the card": [], "friendly-traceback": []}
    exact = 0
    for entry in entries:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            error = error_of(entry)
            card = timed(times["the card"], ours, entry, error)
            theirs = timed(times["friendly-traceback"], peers, error)
        exact += "meant" in entry and is_as_meant(entry, card)
        if is_read:
            print(f"\n=== {entry['name']}: {entry['cause']}\n{error!r:.100}\n{card!r}")
            print(f"friendly-traceback, at line {getattr(error, 'lineno', '?')}: {theirs}")
    print(f"{file.name}: {len(entries)} cells, {exact} corrected just as they were meant")
    for name, own in times.items():
        print(f"  {name}: median {statistics.median(own):.3f} s, longest {max(own):.3f} s")


if __name__ == "__main__":
    sys.path.insert(0, "")  # as in a kernel
    for name in (each for each in sys.argv[1:] if each != "--read"):
        measure(Path(name).resolve(), "--read" in sys.argv)
