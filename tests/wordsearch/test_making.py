import codecs
import io
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import control, html, picture, wordsearch
from pypdf import PdfReader

from wordsearch_lib import Direction, Grid, PuzzleError, find, make_puzzle, parse_puzzle, scan
from wordsearch_lib.making.generate import RUDE, is_verified
from wordsearch_lib.making.layout import Layout, Unwanted
from wordsearch_lib.search import leftover
from wordsearch_lib.show import maker, worksheet_pdf

ANIMALS = ["otter", "badger", "red fox", "heron", "toad", "wren"]


def places(puzzle, word):
    return {frozenset(match.cells) for match in find(puzzle.grid, word)}


def all_matches(puzzle):
    return [match for word in puzzle.words for match in find(puzzle.grid, word)]


@settings(max_examples=60)
@given(
    words=st.sampled_from(["abc", "etaoins", "котёж"]).flatmap(
        lambda letters: st.lists(st.text(letters, min_size=4, max_size=4), min_size=1, max_size=8)
    ),
    seed=st.integers(0, 99),
)
def test_each_word_is_there_exactly_once(words, seed):
    puzzle = make_puzzle(words, directions="hard", seed=seed)
    assert [len(places(puzzle, word)) for word in words] == [1] * len(words)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "words",
    [["level", "noon"], ["catalog", "cat", "log"], ["ab"], ["aa"], ["a", "dog"]],
    ids=str,
)
def test_awkward_words_are_placed_once_too(words, seed):
    puzzle = make_puzzle(words, size=(7, 8), seed=seed)
    assert puzzle.words == tuple(words) and (puzzle.grid.height, puzzle.grid.width) == (7, 8)
    assert [len(places(puzzle, word)) for word in words] == [1] * len(words)


def test_a_reversed_word_can_still_be_read_in_the_directions_asked_for():
    puzzle = make_puzzle(["stop", "pots"], directions="E", seed=1)
    assert all(Direction.E in [m.direction for m in find(puzzle.grid, w)] for w in puzzle.words)


@pytest.mark.parametrize(
    ("directions", "names"),
    [("easy", "E S"), ("medium", "E S SE NE"), ("n, sw", "N SW"), ([Direction.W], "W")],
)
def test_directions(directions, names):
    puzzles = [make_puzzle(ANIMALS, directions=directions, seed=seed) for seed in range(8)]
    assert {m.direction.name for p in puzzles for m in all_matches(p)} == set(names.split())


def test_words_cross_to_fit_a_grid_with_fewer_cells_than_they_have_letters():
    words = ["cat", "cow", "tan", "win"]
    puzzle = make_puzzle(words, size=(3, 3), directions="hard", seed=1)
    assert [len(places(puzzle, word)) for word in words] == [1] * len(words)


def test_the_filler_is_from_the_alphabet_of_the_words():
    puzzle = make_puzzle(ANIMALS, size=(15, 15), seed=2)
    assert set("".join(puzzle.grid.rows)) == set("".join(ANIMALS)) - {" "}


def test_words_reach_every_quarter():
    words = [*ANIMALS, "stoat", "weasel", "rabbit", "mole"]
    for seed in range(40):
        puzzle = make_puzzle(words, size=(20, 20), seed=seed)
        assert len({(r > 10, c > 10) for m in all_matches(puzzle) for r, c in m.cells}) == 4
    assert len(all_matches(make_puzzle(ANIMALS, size=(6, 6), seed=1))) == 6


def test_words_as_people_type_them():
    puzzle = make_puzzle(["cat", "Cat", "St. Louis", "toad.", "hen, dog", "wow!"], seed=1)
    assert puzzle.words == ("cat", "St. Louis", "toad", "hen", "dog", "wow")
    assert all(places(puzzle, word) for word in puzzle.words)


def test_an_easy_sheet_names_only_easy_directions_and_its_blanks_wrap():
    message = "a long message needs more than one line of blanks " * 5
    puzzle = make_puzzle(["stop", "pots", "level"], directions="easy", message=message, seed=1)
    pages = PdfReader(io.BytesIO(worksheet_pdf(puzzle, message=message))).pages
    text, sizes = "", set()
    for page in pages:
        text += page.extract_text(visitor_text=lambda t, *rest: "___" in t and sizes.add(rest[3]))
    assert not set(text) & set("←↑↖↙") and min(sizes) > 9
    assert text.count("_") == 40 + 3 * len(message.replace(" ", ""))


def test_the_filler_spells_nothing_rude():
    rude = codecs.decode(RUDE.read_text(encoding="utf-8"), "rot13").split()
    grid = make_puzzle(["taxis", "chefs", "stuck"], size=(50, 50), seed=1).grid
    assert len(rude) > 200 and scan(grid, rude, directions=Direction) == []


def test_a_message_capitals_and_other_alphabets():
    puzzle = make_puzzle(["straße", "Кошка", "crème"], message="Top class!", upper=True, seed=1)
    assert leftover(puzzle.grid, all_matches(puzzle)).startswith("TOPCLASS")
    assert all(places(puzzle, word) for word in puzzle.words)
    assert make_puzzle(["kırmızı"], size=(1, 7), seed=1).grid.rows == ("kırmızı",)


def test_a_seed_gives_this_puzzle_on_every_platform_and_version():
    assert make_puzzle(["cat", "dog", "goat"], size=(4, 5), seed=7).grid.rows == (
        "cgoat",
        "acagt",
        "taoad",
        "adagg",
    )
    assert len({make_puzzle(ANIMALS, seed=seed).grid for seed in range(5)}) == 5


@pytest.mark.parametrize("size", [(4, 4), (1, 12), (6, 2)])
def test_words_that_do_not_fit_are_named_with_a_size_that_does(size):
    with pytest.raises(PuzzleError, match="no room was found for '") as error:
        make_puzzle(ANIMALS, size=size, seed=1)
    larger = tuple(map(int, re.search(r"(\d+)x(\d+) will do", str(error.value)).groups()))
    assert len(all_matches(make_puzzle(ANIMALS, size=larger, seed=1))) == len(ANIMALS)


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ([], {}, "from 1 to 500 words"),
        ("cat", {}, "list of strings"),
        (["a&b"], {}, "'a&b' holds '&'"),
        ([str(n) for n in range(10, 100)], {}, "filler that spells no listed word"),
        (["cat"], {"size": 10}, "the size"),
        (["cat"], {"size": (0, 5)}, "the size"),
        (["cat"], {"directions": "up"}, "easy, medium, hard"),
        (["a"], {"message": "a"}, "it spells 'a'"),
    ],
)
def test_bad_requests(words, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        make_puzzle(words, **options)


def test_the_command_prints_the_format_of_the_first_assignment(tmp_path):
    (tmp_path / "words").write_text("red fox\nwren\n", encoding="utf-8")
    args = "make", "toad", "--file", tmp_path / "words", "--size", "6x7"
    done = wordsearch(*args)
    assert re.fullmatch(rb"6 7\n([a-z]{7}\n){6}", done.stdout)
    seed = re.search(rb"--seed (\d+)$", done.stderr)[1].decode()
    again = wordsearch(
        *args,
        "--seed",
        seed,
        "--listed",
        "--title",
        "Wild",
        "--pdf",
        tmp_path / "w.pdf",
    )
    puzzle = parse_puzzle(again.stdout)
    assert again.stdout.startswith(done.stdout) and len(PdfReader(tmp_path / "w.pdf").pages) == 2
    assert (puzzle.words, puzzle.title) == (("toad", "red fox", "wren"), "Wild")
    assert wordsearch("make", "elephant", "--size", "3x3").returncode == 1
    assert wordsearch("make", "cat", "--size", "big").returncode == 2


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_the_worksheet_and_its_key(paper, size):
    puzzle = make_puzzle(["crème", "Кошка"], title="$x$ <b>", message="hi there", seed=1)
    sheet, key = PdfReader(io.BytesIO(worksheet_pdf(puzzle, paper=paper, message="hi there"))).pages
    assert [round(side) for side in sheet.mediabox[2:]] == size
    asked, answered = sheet.extract_text(), key.extract_text()
    assert all(text in asked for text in ("$x$ <b>", "crème", "Кошка")) and "hi there" not in asked
    assert "".join(puzzle.grid.rows) in "".join(asked.split())
    (match,) = find(puzzle.grid, "crème")
    assert f"{match.row},{match.col} {match.direction.name}" in answered and "hi there" in answered


def test_a_long_list_runs_on_to_more_pages_and_a_missing_letter_is_refused():
    words = [f"w{number}x" for number in range(100, 160)]
    pages = PdfReader(io.BytesIO(worksheet_pdf(make_puzzle(words, seed=1)))).pages
    assert len(pages) == 4 and set(words) <= set(
        "\n".join(p.extract_text() for p in pages[:2]).split()
    )
    with pytest.raises(PuzzleError, match="no font here"):
        worksheet_pdf(make_puzzle(["\U00013000\U00013001"], seed=1))


def test_the_maker_in_the_playground(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = maker()
    before = picture(widget)
    control(widget, "Words to hide").value = "plum\nice cream"
    assert "ice cream at " in repr(widget) and picture(widget) != before
    control(widget, "Save puzzle").click()
    control(widget, "as").value = "txt"
    control(widget, "Save puzzle").click()
    assert parse_puzzle((tmp_path / "puzzle.txt").read_bytes()).words == ("plum", "ice cream")
    assert "ice cream" in PdfReader(tmp_path / "puzzle.pdf").pages[0].extract_text()
    control(widget, "Size").value = "3x3"
    assert "will do" in html(widget)


def test_the_size_that_is_chosen_and_the_largest():
    assert make_puzzle(ANIMALS, seed=1).grid.height == 8
    assert make_puzzle(ANIMALS, message="well done", seed=1).grid.height == 7
    assert make_puzzle(["cat"], size=(1, 100), title="Cat", seed=1).title == "Cat"
    assert make_puzzle(ANIMALS) != make_puzzle(ANIMALS)


def test_verifying_catches_a_second_copy_and_a_missing_word():
    layout = Layout(2, 3, Unwanted(["cat"], ""), Random(1))
    layout.places["cat"] = range(3)
    verdicts = [
        is_verified(Grid(rows.split()), layout, ["cat"])
        for rows in ("cat xxx", "cat cat", "cax xxx")
    ]
    assert verdicts == [True, False, False]


def test_a_layout_refuses_what_would_spell_an_unwanted_word():
    def layout():
        return Layout(3, 3, Unwanted(["cat"], ""), Random(1))

    column = layout()
    assert column.write("at", [4, 8]) and not column.write("c", [0]) and column.write("x", [0])
    assert not layout().fill("cxxaxxt", "x", "") and not layout().fill("x" * 10, "x", "")
    cornered = layout()
    assert cornered.write("ca", [0, 1]) and not cornered.fill("", "t", "")
