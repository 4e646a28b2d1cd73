"""Shape and colour the arrows, so that words which share cells can be told apart."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from matplotlib.colors import to_rgba
from matplotlib.patches import Circle, FancyArrow, Patch, Rectangle

from ..grid import Cell
from ..search import Match

# Okabe and Ito's colours for colour-blind readers. Their yellow is kept for marking cells.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
MARK = "#F0E442"
OUTLINES = ("solid", "dashed", "dotted")  # for when the colours come round again
MAX_ARROWS = 2000

Style = tuple[str, str]  # a colour and an outline


def styles(matches: Sequence[Match]) -> dict[str, Style]:
    """A style for each word: the least used colour that no word touching it has."""
    cells: dict[str, set[Cell]] = defaultdict(set)
    for match in matches:
        cells[match.word].update(match.cells)
    painted: dict[Cell, set[str]] = defaultdict(set)
    uses: Counter[str] = Counter()
    chosen = {}
    for word, own in cells.items():
        taken = {colour for cell in own for colour in painted[cell]}
        _, times, _, colour = min((c in taken, uses[c], i, c) for i, c in enumerate(COLOURS))
        chosen[word] = colour, OUTLINES[times % len(OUTLINES)]
        uses[colour] += 1
        for cell in own:
            painted[cell].add(colour)
    return chosen


def paint(style: Style) -> dict[str, Any]:
    """A style as a patch's options: pale inside, so that black letters stay readable on it."""
    colour, outline = style
    return {"fc": to_rgba(colour, 0.4), "ec": colour, "ls": outline, "lw": 1.1, "zorder": 2}


def lanes(matches: Sequence[Match]) -> dict[Match, tuple[int, int]]:
    """Each match's lane, and how many lanes lie side by side there."""
    spans = defaultdict(list)
    for match in matches:
        dr, dc = axis(match)
        ends = sorted(row if dr else col for row, col in (match.cells[0], match.cells[-1]))
        # One-letter words share a "line" only with the other rings on their cell.
        line = (dr, dc, match.row * dc - match.col * dr) if match.length > 1 else match.cells
        spans[line].append((ends[0], ends[1], match))
    placed = {}
    for line_spans in spans.values():
        groups: list[tuple[list[int], dict[Match, int]]] = []  # each lane's end; who is in which
        for start, end, match in sorted(line_spans, key=lambda span: span[0]):
            if not groups or start > max(groups[-1][0]):
                groups.append(([], {}))
            lane_ends, members = groups[-1]
            lane = next((i for i, last in enumerate(lane_ends) if last < start), len(lane_ends))
            lane_ends[lane : lane + 1] = [end]
            members[match] = lane
        for lane_ends, members in groups:
            placed.update({match: (lane, len(lane_ends)) for match, lane in members.items()})
    return placed


def axis(match: Match) -> tuple[int, int]:
    """The one step that stands for both the match's direction and its opposite."""
    dr, dc = match.direction.value
    return max((dr, dc), (-dr, -dc))


def arrows(matches: Sequence[Match], word_styles: dict[str, Style]) -> list[Patch]:
    """An arrow for each match, or one ring for the eight matches of a one-letter word."""
    distinct: dict[object, Match] = {}
    for match in matches:
        distinct.setdefault((match.word, match.cells), match)
    shown = list(distinct.values())
    placed = lanes(shown)
    return [arrow(match, *placed[match], word_styles[match.word]) for match in shown]


def arrow(match: Match, lane: int, lane_count: int, style: Style) -> Patch:
    """The arrow for one match. It reaches a little past both end letters, to stay in sight."""
    if match.length == 1:
        radius = 0.44 - 0.2 * lane / lane_count
        return Circle((match.col, match.row), radius, gid=str(match), **paint(style) | {"lw": 2})
    way, (dr, dc) = match.direction, axis(match)
    unit = math.hypot(dr, dc)
    room = (0.8 if lane_count > 1 else 0.7) / lane_count
    aside = (lane - (lane_count - 1) / 2) * room / unit
    back, on = 0.3 / unit, 0.48
    return FancyArrow(
        match.col - back * way.dc - aside * dr,
        match.row - back * way.dr + aside * dc,
        (match.length - 1 + back + on) * way.dc,
        (match.length - 1 + back + on) * way.dr,
        width=room * 0.62,
        head_width=room * 1.25,
        head_length=0.35 + room / 2,
        length_includes_head=True,
        gid=str(match),
        **paint(style),
    )


def mark(cell: Cell, colour: str = MARK, edge: str = "black") -> Patch:
    """A square that lights up one cell."""
    row, col = cell
    corner = (col - 0.44, row - 0.44)
    return Rectangle(corner, 0.88, 0.88, fc=colour, ec=edge, zorder=1.5, gid=f"mark {row},{col}")
