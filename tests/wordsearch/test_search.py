import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import grids
from plain import plain_find

from wordsearch_lib import Direction, Grid, Match, Puzzle, PuzzleError, find, read_puzzle, scan
from wordsearch_lib.grid import as_grid
from wordsearch_lib.search import cells_ahead, leftover


def lines(rows, word, **options):
    return [str(match) for match in find(Grid(rows), word, **options)]


@given(grids(), st.text("abAB", min_size=1, max_size=4))
def test_find_agrees_with_brute_force(rows, word):
    assert lines(rows, word) == plain_find(rows, word)


@given(grids(), st.text("ab", min_size=1, max_size=4))
def test_the_cells_of_a_match_spell_its_word(rows, word):
    for match in find(Grid(rows), word):
        assert "".join(rows[r - 1][c - 1] for r, c in match.cells).lower() == word


def test_what_the_assignment_leaves_open():
    assert lines(["noon"], "NOON") == ["NOON at 1,1 E", "NOON at 1,4 W"]
    assert [m.direction for m in find(Grid(["a"]), "a")] == list(Direction)
    for word in ("=", "cat=", "=cat", "cat\0", "\0", "", " ", "t\nd"):
        assert lines(["cat", "xyz"], word) == []


def test_unused_cells_match_nothing():
    assert lines(["a.b"], "a.b") == lines(["a.b"], "ab") == []


def test_a_grid_is_an_immutable_value():
    grid = Grid(["cat", "dog"])
    assert (grid.rows, grid.height, grid.width) == (("cat", "dog"), 2, 3)
    assert grid == Grid(iter(["cat", "dog"]))
    assert str(grid) == "c a t \nd o g \n"
    with pytest.raises(dataclasses.FrozenInstanceError):
        grid.rows = ()
    assert Puzzle(grid, ["cat"]).words == ("cat",)


def test_the_bordered_puzzle_is_new_in_every_row():
    puzzle = Grid(["ab"]).bordered()
    assert puzzle == [list("===="), list("=ab="), list("====")]
    assert puzzle[0] is not puzzle[2]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "at least one row"),
        ([""], "at least one row"),
        (["cat", "d"], "row 2 has 1 letter, but row 1 has 3"),
        ("cat", "list of strings, not one str"),
        (7, "not one int"),
        ([["c"]], "one is of type list"),
    ],
)
def test_a_bad_grid_names_the_cause(rows, cause):
    with pytest.raises(PuzzleError, match=cause):
        Grid(rows)


def test_a_match_made_by_hand_knows_its_cells():
    assert Match("o k", 2, 2, Direction.NE).cells == ((2, 2), (1, 3))


def test_any_form_of_grid_will_do_and_wrong_arguments_are_named(thanksgiving):
    grid = thanksgiving.grid
    assert find(thanksgiving, "pie") == find(grid.bordered(), "pie") == find(grid, "pie") != []
    assert scan(thanksgiving, ["gravy"], directions=Direction.E) == find(grid, "gravy")
    for call in lambda: find(grid, ["pie"]), lambda: find("pie", grid), lambda: read_puzzle(None):
        with pytest.raises(PuzzleError):
            call()


def test_accents_count_unless_asked_and_sharp_s_is_not_s():
    grid = Grid(["caféß"])
    assert find(grid, "cafe") == find(grid, "cafés") == find(grid, "çafé") == []
    assert [len(find(grid, word, ignore_accents=True)) for word in ("cafe", "çafé")] == [1, 1]


def test_leftover_letters_and_the_cells_ahead():
    grid = Grid(["cat", "dog", "h.n"])
    assert leftover(grid, find(grid, "dog")) == "cathn"
    assert [cells_ahead(grid, 1, 2, Direction[name]) for name in ("S", "E", "N", "SW")] == [
        3,
        2,
        1,
        2,
    ]


@pytest.mark.parametrize("cell", [None, "qu", "", 10])
def test_a_cell_that_is_not_one_letter_is_refused(cell):
    with pytest.raises(PuzzleError, match=f"row 1 has '{cell}' where one letter belongs"):
        find([["c", cell], [cell, "a"]], "one")
    assert find([["cat"], ["dog"]], "dog") and find([[1, "e\u0301"]], "1é")


def test_a_list_of_lists_with_or_without_its_border():
    grid = Grid(["cat", "dog"])
    assert as_grid(grid.bordered()) == as_grid([list("cat"), list("dog")]) == grid
    with pytest.raises(PuzzleError, match="the rows of a grid must be a list"):
        as_grid(7)
