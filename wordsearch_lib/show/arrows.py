"""Shape and colour the arrows, so that words which share cells can be told apart."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product, zip_longest

from ..grid import Cell
from ..search import Match

# Okabe and Ito's colours for colour-blind readers, then four dark ones. Yellow marks cells.
BRIGHT = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
COLOURS = (*BRIGHT, "#6A3D9A", "#707070", "#8C510A", "#8F9E00")
MARK = "#F0E442"
OUTLINES = ("solid", "dashed", "dotted")  # for when the colours come round again
MAX_ARROWS = 2000
# In cells. A letter reaches about 0.3 from its cell's centre, so no edge may come nearer than that.
HALF_WIDTH = 0.32
PER_LANE = 0.055  # more, for each arrow that lies round another
MAX_LANE = 3
BARB = 0.15  # by which the head is wider, on each side
HEAD_START = 0.31  # past the last letter's centre
HEAD_LENGTH = 0.36
CURVE = 12  # straight pieces in the round tail
SHADE = 0.8  # of its colour's brightness, for an outline and a head, which must show in grey too

PALE = "33"  # how opaque an arrow is inside, in hex, so that black letters stay readable on it
HALF_MARK = 0.44

Style = tuple[str, str]  # a colour and an outline
Point = tuple[float, float]  # a column and a row


@dataclass(frozen=True)
class Shape:
    """A polygon on the grid or, with a radius, a circle round its one point."""

    points: Sequence[Point]
    fill: str
    edge: str = "none"
    outline: str = "solid"
    width: float = 1.2  # of its edge, in points
    layer: float = 2
    name: str | None = None
    radius: float = 0


def styles(matches: Sequence[Match]) -> dict[str, Style]:
    """A style for each word: the least used of the colours that it touches least."""
    cells: dict[str, set[Cell]] = defaultdict(set)
    for match in matches:
        cells[match.word].update(match.cells)
    near: dict[Cell, Counter[str]] = defaultdict(Counter)  # how much of each colour is by a cell
    uses: Counter[str] = Counter()
    chosen: dict[str, Style] = {}

    def spread(word: str, sign: int) -> None:
        for (row, col), dr, dc in product(cells[word], (-1, 0, 1), (-1, 0, 1)):
            near[row + dr, col + dc][chosen[word][0]] += sign * (1 if dr or dc else 100)

    for word in [*cells, *cells]:  # The second time, a word moves only to get out of a clash.
        if word in chosen:
            spread(word, -1)
        touched = {c: sum(near[cell][c] for cell in cells[word]) for c in COLOURS}
        colour = min(COLOURS, key=lambda c: (touched[c], uses[c]))
        if word not in chosen or touched[colour] < touched[chosen[word][0]]:
            chosen[word] = colour, OUTLINES[uses[colour] % len(OUTLINES)]
            uses[colour] += 1
        spread(word, 1)
    return chosen


def painted(points: Sequence[Point], style: Style, name: str | None = None) -> Shape:
    colour, outline = style
    return Shape(points, colour + PALE, shaded(colour), outline, name=name)


def shaded(colour: str) -> str:
    return "#" + bytes(round(SHADE * part) for part in bytes.fromhex(colour[1:])).hex()


def lanes(matches: Sequence[Match]) -> dict[Match, tuple[int, int]]:
    """Each match's lane, and how many are nested. Words that share one cell need none."""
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
            if not groups or start >= max(groups[-1][0]) and match.length > 1:
                groups.append(([], {}))
            lane_ends, members = groups[-1]
            lane = next(
                (i for i, last in enumerate(lane_ends) if last <= start < end), len(lane_ends)
            )
            lane_ends[lane : lane + 1] = [end]
            members[match] = lane
        for lane_ends, members in groups:
            placed.update({match: (lane, len(lane_ends)) for match, lane in members.items()})
    return placed


def axis(match: Match) -> tuple[int, int]:
    """The one step that stands for both the match's direction and its opposite."""
    dr, dc = match.direction.value
    return max((dr, dc), (-dr, -dc))


def arrows(matches: Sequence[Match], word_styles: dict[str, Style]) -> list[Shape]:
    """An arrow for each match, or one ring for the eight matches of a one-letter word."""
    distinct: dict[object, Match] = {}
    for match in matches:
        distinct.setdefault((match.word, match.cells), match)
    shown = list(distinct.values())
    placed = lanes(shown)
    shapes = [arrow(match, *placed[match], word_styles[match.word]) for match in shown]
    return [shape for layer in zip_longest(*shapes) for shape in layer if shape]  # heads on top


def arrow(match: Match, lane: int, lane_count: int, style: Style) -> list[Shape]:
    """A band round a match's letters, with a round tail, and a solid head just past the last."""
    if match.length == 1:
        radius = 0.46 - 0.14 * lane / lane_count
        ring = painted([(match.col, match.row)], style, str(match))
        return [replace(ring, radius=radius, width=2)]
    half = HALF_WIDTH + PER_LANE * min(lane, MAX_LANE)
    step = math.hypot(*match.direction.value)
    neck = (match.length - 1) * step + HEAD_START
    barb = HALF_WIDTH + BARB
    # Each point is so far along the word from its first letter, and so far to one side.
    tip = (neck + HEAD_LENGTH, 0.0)
    turns = (math.pi * (1 / 2 + piece / CURVE) for piece in range(CURVE + 1))
    tail = [(half * math.cos(turn), half * math.sin(turn)) for turn in turns]
    outline = [tip, (neck, barb), (neck, half), *tail, (neck, -half), (neck, -barb)]
    head = [tip, (neck, barb), (neck, -barb)]

    def placed(points: list[Point]) -> list[Point]:
        down, across = (part / step for part in match.direction.value)
        return [
            (match.col + along * across - aside * down, match.row + along * down + aside * across)
            for along, aside in points
        ]

    band = painted(placed(outline), style, str(match))
    return [band, Shape(placed(head), band.edge, width=0, layer=2.5)]


def mark(cell: Cell, colour: str = MARK, edge: str = "black") -> Shape:
    """A square that lights up one cell."""
    row, col = cell
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
    points = [(col + HALF_MARK * across, row + HALF_MARK * down) for across, down in corners]
    return Shape(points, colour, edge, width=1, layer=1.5, name=f"mark {row},{col}")
