import codecs
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import grids
from plain import PASSES, plain_scan

from wordsearch_lib import Dictionary, Direction, Grid, PuzzleError, find, read_words, scan
from wordsearch_lib.course import puzzle_file

WORDS = st.lists(st.text("abAB", min_size=1, max_size=5), max_size=12)


@given(grids(), WORDS)
def test_scan_agrees_with_brute_force(rows, words):
    assert list(map(str, scan(Grid(rows), words))) == plain_scan(rows, words)


@given(grids("abAB."), WORDS, st.lists(st.sampled_from(PASSES)), st.integers(1, 4))
def test_any_directions_and_minimum_length(rows, words, names, least):
    ways = [Direction[name] for name in names]
    found = scan(Grid(rows), Dictionary(words), directions=ways, min_length=least)
    assert list(map(str, found)) == plain_scan(rows, words, names, least)


@settings(max_examples=40)
@given(st.sampled_from([2, 39, 40, 1700, 70_000]), st.integers(0, 10**6), st.integers(1, 3))
def test_any_alphabet(size, seed, least):
    rng = Random(seed)
    alphabet = [chr(0x20000 + i) for i in range(size)]
    few = rng.sample(alphabet, 2) + [alphabet[-1], "x"]
    width = rng.randint(1, 9)
    rows = ["".join(rng.choices(few, k=width)) for _ in range(rng.randint(1, 9))]
    words = ["".join(alphabet), *("".join(rng.choices(few[:3], k=n % 4 + 1)) for n in range(20))]
    found = scan(Grid(rows), words, directions=Direction, min_length=least)
    assert list(map(str, found)) == plain_scan(rows, words, PASSES, least)


@pytest.mark.parametrize(("height", "width"), [(300, 2), (2, 300), (37, 41)])
def test_lines_that_cross_from_one_block_to_the_next(height, width, monkeypatch):
    monkeypatch.setattr("wordsearch_lib.scanning.automaton.BLOCK", 500)
    rng = Random(1)
    rows = ["".join(rng.choices("ab", k=width)) for _ in range(height)]
    words = ["aab", "abab", "ba", rows[1], "".join(row[0] for row in rows)]
    found = scan(Grid(rows), words, directions=Direction, min_length=2)
    assert list(map(str, found)) == plain_scan(rows, words, PASSES, 2)


@pytest.mark.parametrize("seed", range(8))
def test_a_few_words_in_a_large_grid(seed):
    rng = Random(seed)
    rows = ["".join(rng.choices("abcdefghijkl.", k=23)) for _ in range(31)]
    words = [
        rows[0][:5],
        rows[30][-4:][::-1],
        *("".join(rng.choices("abcdef", k=n)) for n in (2, 3, 3, 3)),
    ]
    words.append("".join(rows[30 - i][22 - i] for i in range(4)))
    found = scan(rows, words, directions=Direction, min_length=2)
    assert list(map(str, found)) == plain_scan(rows, words, PASSES, 2) != []


@pytest.mark.parametrize("seed", range(60))
def test_short_and_long_words_at_the_edges_of_a_narrow_grid(seed):
    rng = Random(seed)
    height, width = (rng.randint(35, 90), rng.randint(1, 3))[:: rng.choice([1, -1])]
    letters = ["x"] * (height * width)
    letters[rng.choice([0, width - 1, -width, -1])] = "a"
    rows = ["".join(letters[i : i + width]) for i in range(0, len(letters), width)]
    words = ["a", "ax", "a" + "x" * rng.randint(20, 34), "b" * 30]
    found = scan(rows, words, directions=Direction, min_length=1)
    assert list(map(str, found)) == plain_scan(rows, words, PASSES, 1)


def test_case_in_any_alphabet():
    found = scan(Grid(["ßİΣΟΦΟΣe\u0301TÉ"]), ["σοφος", "E\u0301té", "ssi", "", "a\nb"])
    assert [(m.word, m.col, len(m.cells)) for m in found] == [
        ("σοφος", 3, 5),
        ("été", 8, 3),
        ("été", 10, 3),
        ("σοφος", 7, 5),
    ]


def test_the_result_is_a_sequence():
    words = Dictionary(["cat", "cats", "at", "tac", "stack"])
    found = scan(Grid(["cats", "axxt", "txxa"]), words, directions=Direction, min_length=2)
    listed = list(found)
    assert [found[i] for i in range(-len(found), len(found))] == listed * 2 and len(listed) > 5
    assert found[1::2] == listed[1::2] and found == listed != found[1:] and listed[3] in found
    assert repr(found).startswith(f"<{len(listed)} finds: cat at 1,1 E, cats at 1,1 E, at at 1,2 E")
    assert type(found[0].row) is type(listed[0].col) is int
    with pytest.raises(IndexError):
        found[len(found)]
    assert [m.word for m in scan(Grid(["stack"]), words)] == ["stack", "tac", "cat", "cats"]


@given(grids("abc", 8), st.lists(st.text("abcA", min_size=4, max_size=7), min_size=20, max_size=40))
def test_no_word_is_lost_when_a_small_grid_thins_the_index(rows, words):
    words += [rows[0], rows[-1][::-1], "".join(row[0] for row in rows), "a\0b"]
    assert list(map(str, scan(rows, words, directions=Direction))) == plain_scan(
        rows, words, PASSES
    )


@pytest.mark.parametrize(("word", "finds"), [("a", 800), ("aaa", 576), ("a" * 9, 96)])
def test_find_has_the_same_limit(word, finds, monkeypatch):
    monkeypatch.setattr("wordsearch_lib.search.MAX_FINDS", finds - 1)
    with pytest.raises(PuzzleError, match="more finds than the limit"):
        find(["a" * 10] * 10, word)
    monkeypatch.setattr("wordsearch_lib.search.MAX_FINDS", finds)
    assert len(find(["a" * 10] * 10, word)) == finds


def test_an_answer_too_large_to_hold_is_refused():
    with pytest.raises(PuzzleError, match="limit of 30,000,000"):
        scan(Grid(["a" * 400] * 400), ["a" * n for n in range(3, 400)])


@pytest.mark.parametrize(
    ("words", "options"),
    [("cat", {}), ([1], {}), (["a"], {"min_length": 0}), (["a"], {"directions": "NE"})],
)
def test_bad_arguments(words, options):
    with pytest.raises(PuzzleError):
        scan(Grid(["cat"]), words, **options)


def test_the_classroom_word_list():
    words = read_words(puzzle_file("words.txt"))
    assert 39_000 < len(words) < 41_000 and words == sorted(set(words))
    assert all(word.isascii() and word.isalpha() and word.islower() for word in words)
    assert {"class", "grape", "therapist", "title", "cocktail", "gay"} <= set(words)
    rude = "shpx fuvg ovgpurf onfgneqf juberf encrq ergneqrq cbeabtencul"
    assert not set(words) & set(codecs.decode(rude, "rot13").split())


def test_letters_that_no_word_has_and_entries_taken_as_written():
    found = scan(Grid(["猫t-rex猫"]), ["T-Rex"])
    assert len(found[0].cells) == len(next(iter(found)).cells) == 5
    assert (
        repr(found) == "<1 find: t-rex at 1,2 E>"
        and found != 1
        and found != scan(Grid(["cat"]), ["cat"])
    )
    assert repr(scan(Grid(["猫"]), ["cat"])) == "<no finds>"
