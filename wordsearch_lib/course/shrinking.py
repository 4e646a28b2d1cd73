"""Make a failing case as small as it can be. An argument's name says how it may shrink."""

from collections.abc import Iterator
from typing import Any

from ..grid import Grid
from .exercise import Args


def size(args: Args) -> tuple[bool, int]:
    """For putting cases in order. Those with no grid, no words or a one-letter word come last."""
    words = [args["word"]] if "word" in args else args.get("words", ["any"])
    odd = not grid_of(args) or min((len(str(word)) for word in words), default=0) < 2
    return odd, len(repr(list(args.values())))


def grid_of(args: Args) -> Grid | None:
    """The grid that a case is about, if it has one."""
    try:
        if "puzzle" in args:
            return Grid(["".join(row[1:-1]) for row in args["puzzle"][1:-1]])
        if "rows" in args or "line" in args:
            return Grid(args.get("rows") or [args["line"]])
        name = next(name for name in ("text", "filename", "grid_file") if name in args)
        height, width, *values = args[name].split()
        letters, step = "".join(values), int(width)
        grid = Grid([letters[i : i + step] for i in range(0, len(letters), step)])
        return grid if grid.height == int(height) else None
    except (ValueError, TypeError, KeyError, StopIteration):
        return None


def with_grid(args: Args, rows: list[str]) -> Args:
    """The same case on another grid."""
    forms: dict[str, Any] = {"puzzle": Grid(rows).bordered(), "rows": rows, "line": rows[0]}
    for name in args.keys() & {"text", "filename", "grid_file"}:
        spaced = any(" " in line for line in args[name].splitlines()[2:])
        lines = [len(rows), len(rows[0]), *(" ".join(row) if spaced else row for row in rows)]
        forms[name] = type(args[name])("".join(f"{line}\n" for line in lines))
    return {name: forms.get(name, value) for name, value in args.items()}


def gaps(length: int) -> Iterator[tuple[int, int]]:
    """Stretches to cut out of something so long, the large ones first, never the whole."""
    for width in dict.fromkeys((length // 2, length // 4, 1)):
        if 0 < width < length:
            yield from ((i, min(i + width, length)) for i in range(0, length, width))


def smaller(args: Args) -> Iterator[Args]:
    """Cases that are like this one, with something taken out."""
    # A dictionary has to stay as it is if the case also has its prefixes.
    for name in () if "prefixes" in args else ("words", "dictionary", "dictionary_file"):
        whole = args.get(name, [])
        items = whole.splitlines(True) if isinstance(whole, str) else list(whole)
        items = sorted(items) if isinstance(whole, set) else items
        for i, j in gaps(len(items)):
            rest = items[:i] + items[j:]
            yield args | {name: type(whole)("".join(rest) if isinstance(whole, str) else rest)}
    if grid := grid_of(args):
        rows = list(grid.rows)
        for name, length in (("row", grid.height), ("col", grid.width)):
            for i, j in gaps(length):
                at = args.get(name, args.get("start", -1) + 1 if name == "col" else 0)
                if i < at <= j:
                    continue  # The cell that the call is about must stay.
                moved = {k: args[k] - (j - i) for k in (name, "start") if k in args and at > j}
                less = rows[:i] + rows[j:] if name == "row" else [r[:i] + r[j:] for r in rows]
                yield with_grid(args, less) | moved
    if len(word := args.get("word", "")) > 2:
        yield from (args | {"word": word[:i] + word[i + 1 :]} for i in reversed(range(len(word))))
