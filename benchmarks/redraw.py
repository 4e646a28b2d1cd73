"""A keystroke in `explore`, beside a fresh figure with one ax.text for each letter."""

import io
from itertools import cycle

from matplotlib.figure import Figure
from timing import medians

from wordsearch_lib import Puzzle, find, read_puzzle, read_words
from wordsearch_lib.course import puzzle_file
from wordsearch_lib.show import explore

grid = read_puzzle(puzzle_file("space.txt")).grid
words = read_words(puzzle_file("space.words"))
widget = explore(Puzzle(grid, tuple(words)))
box, image = widget.children[0].children[1], widget.children[2].children[0]
pixels = int(image.width), int(image.width)
texts = cycle([", ".join(words)[:-1], ", ".join(words)])


def keystroke() -> None:
    box.value = next(texts)


def fresh_figure() -> None:
    figure = Figure(figsize=(pixels[0] / 100, pixels[1] / 100), dpi=100)
    ax = figure.subplots()
    ax.set(xlim=(0.5, 20.5), ylim=(20.5, 0.5), xticks=range(1, 21), yticks=range(1, 21))
    for row, letters in enumerate(grid.rows, 1):
        for col, letter in enumerate(letters, 1):
            ax.text(col, row, letter, ha="center", va="center")
    for match in (match for word in words for match in find(grid, word)):
        (row, col), (last_row, last_col) = match.cells[0], match.cells[-1]
        ax.arrow(col, row, last_col - col, last_row - row, width=0.3, alpha=0.4)
    figure.savefig(io.BytesIO(), format="png")


ours, peer = medians(21, keystroke, fresh_figure)
print(f"20 by 20, {len(words)} words, {pixels[0]} by {pixels[1]} pixels")
print(f"keystroke {ours:.1f} ms, fresh figure {peer:.0f} ms: {peer / ours:.1f} times as fast")
