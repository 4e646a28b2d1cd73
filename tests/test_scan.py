from hypothesis import given
from hypothesis import strategies as st
from kit import grids
from plain import PASSES, plain_scan

from wordsearch_lib import Dictionary, Direction, Grid, scan

WORDS = st.lists(st.text("abAB", min_size=1, max_size=5), max_size=12)


@given(grids(), WORDS)
def test_scan_agrees_with_brute_force(rows, words):
    assert list(map(str, scan(Grid(rows), words))) == plain_scan(rows, words)


@given(grids("abAB."), WORDS, st.lists(st.sampled_from(PASSES)), st.integers(1, 4))
def test_any_directions_and_minimum_length(rows, words, names, least):
    ways = [Direction[name] for name in names]
    found = scan(Grid(rows), Dictionary(words), directions=ways, min_length=least)
    assert list(map(str, found)) == plain_scan(rows, words, names, least)
