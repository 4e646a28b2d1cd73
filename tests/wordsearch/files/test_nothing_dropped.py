"""A box keeps all that was typed in it, and a file's reader names all that it passes over."""

import re
import warnings
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import control, html, parts

from wordsearch_lib import PuzzleError, parse_puzzle
from wordsearch_lib.files.boxes import typed_words
from wordsearch_lib.files.words import parse_words
from wordsearch_lib.show import maker, solver
from wordsearch_lib.show.source import Source

LONDON = "Big Ben, Tower of London\nSoho, Isle of Dogs\nThames, Tube\nKew, Bank of England"
ROWS = ["CATS", "DOGS", "HENS", "PIGS"]


def read(text):
    """A list's words, and what the reader said."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        return parse_words(text, "list"), " ".join(str(each.message) for each in caught)


@given(st.text("ab1 ,\t\n:#(-.", max_size=30))
def test_a_box_drops_nothing(text):
    assert "".join(typed_words(text)).replace(" ", "") == re.sub(r"[\s,]", "", text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (LONDON, "8 words: Big Ben · Tower of London · Soho"),
        ("polar bear cub\ngreat white shark\nblue ringed octopus", "3 words: polar bear cub · "),
        ("ice cream", "1 word: ice cream"),
        ("Word\nExcel\nOutlook", "3 words: Word · Excel · Outlook"),
        ("2\ncat\tdog", "3 words: 2 · cat · dog"),
    ],
)
def test_the_maker_takes_every_entry_and_shows_them(text, said):
    panel = maker()
    control(panel, "Words to hide").value = text
    assert said in html(panel)
    assert {line.split(" at ")[0] for line in repr(panel).splitlines()} == {*typed_words(text)}


def test_the_maker_splits_at_spaces_with_one_click():
    panel = maker()
    control(panel, "Words to hide").value = "cat dog hen"
    control(panel, "Split at spaces").click()
    assert "3 words: cat · dog · hen" in html(panel)
    assert control(panel, "Split at spaces").layout.display == "none"


def test_the_maker_removes_list_numbers_only_when_asked():
    panel = maker()
    control(panel, "Words to hide").value = "1. Mars\n2) Venus\n• Earth\n1984"
    assert "4 words: 1. Mars" in html(panel)
    control(panel, "Take off the numbers").click()
    assert "4 words: Mars · Venus · Earth · 1984" in html(panel)


def test_in_the_solver_the_grid_settles_a_space():
    panel = solver()
    control(panel, "Puzzle").value = "CATS\nDOGS\nHENS\nWORD"
    control(panel, "Words").value = "Word\nCAT DOG HEN\nHE NS"
    assert "Found 5 of 5 words" in repr(panel) and "HE NS at 3,1 E" in repr(panel)


def test_what_an_upload_replaces_can_be_put_back():
    words = parts(solver(), Source)[1]
    words.box.value = "mine"
    words.take(b"Words\ncat", "a.txt")
    words.take(b"dog", "b.txt")
    words.box.value += ", more"
    held = []
    for _ in range(3):
        words.back.click()
        held.append(words.box.value)
    assert held == ["cat", "mine", "dog, more"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LONDON, 8),
        (LONDON.lower(), 8),
        (LONDON.upper(), 8),
        ("Soho; Isle of Dogs\nKew; Bank of England", 4),
        ("Rio,Santiago de Chile\nBath,Stoke on Trent\nUp,The Lord of the Rings", 6),
        ("lion  puma\ntiger lynx\ncat   ocelot", 6),
        ("lion  puma   ox\ntiger ocelot yak\nzebra okapi  emu", 9),
        ("red fox  otter\nbadger   heron\nsea lion wren", 6),
    ],
)
def test_a_list_of_phrases_or_columns_is_read_whole(text, words):
    found, said = read(text)
    assert (len(found), said) == (words, "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Word\nExcel\nOutlook", "'Word' on line 1"),
        ("2\ncat\ndog", "'2' on line 1"),
        ("cat,a small pet\ndog,a loud pet", "'a small pet' on line 1, 'a loud pet' on line 2"),
        ("1. cat (feline)\n2. dog", "'feline' on line 1"),
        ("cat\nKey: lock", "'Key: lock' on line 2"),
    ],
)
def test_text_skipped_in_a_word_list_is_named(text, said):
    assert read(text)[1] == f"list: Passed over {said}."


def test_text_skipped_in_a_puzzle_is_named():
    with pytest.warns(UserWarning, match="Passed over 'a pet' on line 5.$"):
        parse_puzzle("CATS\nDOGS\n\nWords:\nCAT - a pet")


@pytest.mark.parametrize(("mark", "gap"), [*product(["#", "*", "//", "-", "%"], ["", " "])])
def test_a_lone_mark_parts_the_grid_from_its_words(mark, gap):
    puzzle = parse_puzzle("\n".join([*map(gap.join, ROWS[:3]), mark, "CAT DOG HEN"]))
    assert (puzzle.grid.rows, puzzle.words) == (tuple(ROWS[:3]), ("CAT", "DOG", "HEN"))


@pytest.mark.parametrize(("gap", "at"), [*product([" ", ",", "\t", ";", ""], [0, 1, 3])])
def test_a_row_with_one_wrong_separator_is_read_or_named(gap, at):
    for place, wrong_gap in product(
        range(1, 4), [" ", ",", ";", "\t", "", ".", "-", "|", "/", ", "]
    ):
        lines = list(map(gap.join, ROWS))
        lines[at] = gap.join(ROWS[at][:place]) + wrong_gap + gap.join(ROWS[at][place:])
        try:
            assert parse_puzzle("\n".join(lines)).grid.rows == tuple(ROWS), lines
        except PuzzleError as error:
            assert f"line {at + 1}:" in str(error), lines


FORMS = ["{}\n\n{}\n{}", "{}\n\n{}, {}", "{}\nWords: {}, {}", "Title\n\n{}\n\n{} {}"]
FORMS += ["Words: {1}, {2}\n\n{0}"]


@pytest.mark.parametrize(("gap", "form"), [*product(["", " ", ","], FORMS)])
def test_two_puzzles_are_said_to_be_two(gap, form):
    one = form.format("\n".join(map(gap.join, ROWS[:3])), "CAT", "HEN")
    other = form.format("\n".join(map(gap.join, ["OWLSX", "BATSX", "EELSX"])), "OWL", "EEL")
    assert parse_puzzle(other).words == ("OWL", "EEL")
    with pytest.raises(PuzzleError, match="two puzzles"):
        parse_puzzle(f"{one}\n\n{other}")


@pytest.mark.parametrize(
    "text",
    ["FROG\nT O A D\nN E W T\nS W A N\n\nfrog, swan", "FROGX\n\nTOADX\nNEWTX\nSWANX\n\nfrog, swan"],
)
def test_a_row_that_a_listed_word_needs_is_not_taken_for_a_title(text):
    with pytest.raises(PuzzleError, match="line 1: this may be a title"):
        parse_puzzle(text)
    assert parse_puzzle(f"Title: {text}").grid.height == 3


def test_a_title_may_be_spaced_as_a_row_is():
    puzzle = parse_puzzle("Title: P E T S\n\nC A T\nD O G\n\ncat, dog")
    assert (puzzle.title, puzzle.words) == ("P E T S", ("cat", "dog"))
