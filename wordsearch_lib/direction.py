"""The eight directions in which a word can run."""

from enum import Enum


class Direction(Enum):
    """One step `(dr, dc)`. The order is that of two nested loops over -1, 0, 1."""

    NW = (-1, -1)
    N = (-1, 0)
    NE = (-1, 1)
    W = (0, -1)
    E = (0, 1)
    SW = (1, -1)
    S = (1, 0)
    SE = (1, 1)

    def __init__(self, dr: int, dc: int) -> None:
        self.dr = dr  # what one step adds to the row
        self.dc = dc  # what one step adds to the column
