import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from PIL import Image

from wordsearch_lib import Direction, Grid, PuzzleError, find
from wordsearch_lib.files.shipped import sample_puzzles
from wordsearch_lib.show import draw, draw_compass, draw_curves, draw_giving_up
from wordsearch_lib.show.board import glyph
from wordsearch_lib.show.explorer import with_its_words

WORDS = ["turkey", "pie", "potato", "ham", "corn", "stuffing"]


def patches(figure):
    return {patch.get_gid(): patch for patch in figure.axes[0].patches if patch.get_gid()}


def ends(arrow):
    """The x, y of an arrow's tail and of its tip."""
    corners = arrow.get_xy()
    return corners[len(corners) // 2], corners[0]


def solved(rows, words, **options):
    grid = Grid(rows)
    return draw(grid, [match for word in words for match in find(grid, word)], **options)


def test_each_arrow_runs_from_the_first_letter_to_the_last(thanksgiving):
    matches = [m for word in WORDS for m in find(thanksgiving.grid, word)]
    assert len({match.direction for match in matches}) == 8
    arrows = patches(draw(thanksgiving.grid, matches))
    assert set(arrows) == set(map(str, matches))
    for match in matches:
        for point, (row, col) in zip(
            ends(arrows[str(match)]), match.cells[:: match.length - 1], strict=True
        ):
            assert np.abs(point - (col, row)).max() < 0.7


def test_the_top_left_is_1_1_and_rows_go_down():
    ax = draw(Grid(["cat", "dog"])).axes[0]
    assert (list(ax.get_xticks()), list(ax.get_yticks())) == ([1, 2, 3], [1, 2])
    assert ax.get_ylim() == (2.5, 0.5)


def test_words_on_the_same_cells_get_their_own_width_and_colour():
    figure = solved(["stops"], ["stop", "pots", "top"])
    arrows = patches(figure).values()
    assert len({round(abs(arrow.get_xy()[2][1] - 1), 2) for arrow in arrows}) == 3
    assert len({arrow.get_edgecolor() for arrow in arrows}) == 3
    assert [t.get_text() for t in figure.axes[0].get_legend().texts] == ["stop", "pots", "top"]


@pytest.mark.parametrize("path", sample_puzzles(), ids=lambda path: path.stem)
def test_no_edge_crosses_a_letter_of_its_word_and_neighbours_differ(path):
    puzzle = with_its_words(path)
    matches = [m for word in puzzle.words for m in find(puzzle.grid, word) if m.length > 1]
    arrows = patches(draw(puzzle.grid, matches))
    for match in matches:
        band = arrows[str(match)].get_path()
        for row, col in match.cells:
            letter = glyph(puzzle.grid.rows[row - 1][col - 1]).to_polygons()
            inside = band.contains_points(np.concatenate(letter) + (col, row))
            assert inside.mean() > 0.85, (match, row, col)  # The corner of a tall letter may touch.
        for other in (m for m in matches if m.word != match.word):
            if any(max(abs(r - s), abs(c - d)) < 2 for r, c in match.cells for s, d in other.cells):
                assert arrows[str(other)].get_edgecolor() != arrows[str(match)].get_edgecolor()


def test_a_one_letter_word_gets_one_ring():
    (ring,) = patches(solved(["ab"], ["b"])).values()
    assert isinstance(ring, Circle) and ring.center == (2, 1)


def test_border_and_marks():
    figure = draw(Grid(["ab"]).bordered(), marks=[(1, 2)], border=True)
    assert list(patches(figure)) == ["mark 1,2"]
    assert len(figure.axes[0].collections[-1].get_paths()) == 12


def test_it_draws_on_given_axes():
    figure = Figure()
    assert solved(["cat"], ["cat"], ax=figure.subplots()) is figure
    assert list(patches(figure)) == ["cat at 1,1 E"]


def test_the_page_is_opaque_white_for_dark_themes():
    png, details = solved(["cat"], ["cat"])._repr_png_()
    assert Image.open(io.BytesIO(png)).convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)
    assert "cat at 1,1 E" in details["alt"]


def test_words_stay_text():
    figure = solved(["$^$_x"], ["$^$", "_x"])
    figure.savefig(io.BytesIO())  # As mathematics, $^$ would raise here.
    assert [text.get_text() for text in figure.axes[0].get_legend().texts] == ["$^$", "_x"]


def test_the_compass_points_each_way():
    for name, arrow in patches(draw_compass()).items():
        tail, tip = ends(arrow)
        assert tuple(np.sign((tip - tail).round(6)))[::-1] == Direction[name].value
    assert len(patches(draw_compass())) == 8


def test_cells_in_place_of_matches_are_explained():
    with pytest.raises(PuzzleError, match="marks="):
        draw(Grid(["a"]), [(1, 1)])


def test_curves_go_through_their_points():
    (ax,) = draw_curves({"list": {4: 10, 8: 90}, "$x": {4: 1}}, "lookups").axes
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[4, 10], [8, 90]], [[4, 1]]]


def test_where_the_trie_gives_up():
    figure = draw_giving_up(["cax", "cat"], ["cat", "cats"])
    assert repr(figure).endswith("0: 4 cells; 2: 1 cell; 3: 1 cell.")
