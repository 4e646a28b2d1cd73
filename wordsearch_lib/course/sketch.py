"""A failing case as a picture."""

from collections import Counter
from typing import Any

from ..direction import Direction
from ..grid import Cell, Grid
from ..scanning.dictionary import STRAIGHT, scan
from ..search import Match
from ..show.answers import cells_in, match_in


def picture_of(kinds: list[str], grid: list[str], results: dict[str, list[Any]]) -> Any:
    """The expected arrows beside the learner's."""
    rows = ["...", ".•.", "..."] if kinds == ["dr", "dc"] else grid
    if not rows:
        return None
    letters = Grid(rows)
    border = "puzzle" in kinds
    drawn = {title: shapes(letters, kinds, lines) for title, lines in results.items()}
    if not any(any(each) for each in drawn.values()):
        if not border:
            return None
        drawn = {"The puzzle": ([], [])}
    from ..show.figure import Picture, draw  # A case with no picture need not wait for matplotlib.

    cell = min(0.38, 3.4 / (max(letters.height, letters.width) + 2))
    width, height = ((n + 2 * border) * cell for n in (letters.width, letters.height))
    half = max(width, 1) + 0.6
    tall = height + 0.65
    figure = Picture(half * len(drawn), tall)
    said = []
    for i, (title, (matches, marks)) in enumerate(drawn.items()):
        left = i * half + 0.4
        full = half * len(drawn)
        ax = figure.add_axes((left / full, 0.1 / tall, width / full, height / tall))
        draw(letters, matches, marks=marks, border=border, ax=ax)
        if key := ax.get_legend():
            key.remove()  # The results are listed just above.
        ax.set_title(title, size=10, color="black", loc="left")
        said.append(f"{title}: {', '.join(map(str, [*matches, *marks])) or 'no arrow'}")
    figure.set_label("; ".join(said)[:400])
    return figure


def shapes(grid: Grid, kinds: list[str], lines: list[object]) -> tuple[list[Match], list[Cell]]:
    """The arrows and the marked cells that a result stands for."""
    if kinds == ["dr", "dc"]:
        return [Match("step", 2, 2, way, 2) for way in Direction if [way.name] == lines], []
    if "dictionary" in kinds or "line" in kinds:  # These results name no places.
        words = Counter(line for line in lines if isinstance(line, str))
        matches = []
        ways = STRAIGHT[:1] if "line" in kinds else STRAIGHT
        for match in scan(grid, words, directions=ways, min_length=1):
            words[match.word] -= 1
            if words[match.word] >= 0:
                matches.append(match)
        return matches, []
    return [match for match in map(match_in, lines) if match], cells_in(lines)
