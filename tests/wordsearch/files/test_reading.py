import csv
import io
import json
import tracemalloc
import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import ROOT, grids, wordsearch

from wordsearch_lib import Grid, Puzzle, PuzzleError, parse_puzzle, read_puzzle, read_words

FORMS = ROOT / "tests" / "forms"
EXPECTED = json.loads((FORMS / "expected.json").read_text(encoding="utf-8"))
CAUSES = {
    "short-row.txt": "line 4: this row has 4 letters, but the size says 5",
    "short-row-no-size.txt": "line 3: this row has 4 letters, but the other rows have 5",
    "missing-row.txt": "line 1: the size says 4 rows, and there are 3",
    "size-swapped.txt": "line 1: the grid is 4 rows by 5 columns, so the two numbers look swapped",
    "two-letters-in-a-cell.csv": "line 2: cell 3 holds two letters",
    "empty.txt": "the text holds no grid",
    "short-last-row.txt": "line 4: .* 4 letters.* have 5. If it is a word, put a blank line before",
}
ROWS = ("plumq", "exfig", "aratz", "rkiwi")
JOINED = "".join(f"{row}\n" for row in ROWS)
SPACED = "".join(" ".join(row) + "\n" for row in ROWS)
COMMAS = SPACED.replace(" ", ",")
FRUIT = ("plum", "fig", "pear")
MARKED = [
    tuple(text.replace("-", mark).split())
    for text in ("cat--- ------ --dog- -hen--", "------ cat--- --dog-", "--dog- -hen-- ------")
    for mark in "-_*=#"
]
SHAPE = ("..f..", ".pie.", "figsx")


@pytest.mark.parametrize("name", EXPECTED)
def test_each_form(name):
    if "error" in EXPECTED[name]:
        with pytest.raises(PuzzleError, match=f"{name}[,:] {CAUSES[name]}"):
            read_puzzle(FORMS / name)
    else:
        puzzle = read_puzzle(FORMS / name)
        assert {"grid": [*puzzle.grid.rows], "words": [*puzzle.words]} == EXPECTED[name]


@pytest.mark.parametrize("grid", [JOINED, SPACED, COMMAS], ids=["joined", "spaced", "commas"])
@pytest.mark.parametrize(
    "header",
    [
        "4 X 5",
        "4×5",
        "4 by 5",
        "(4, 5)",
        "4;5",
        "4\t5",
        "4,5,,,",
        "Size: 4x5",
        "4 rows, 5 columns",
        "rows=4 cols=5",
        "4",
        "4\n5\n",
        "Rows: 4\nColumns: 5",
        "width: 5\nheight: 4",
        "5 columns x 4 rows",
        "Fruit\n4 5",
        "4 5\nGrid:",
    ],
)
def test_a_size_header_in_any_spelling(header, grid):
    puzzle = parse_puzzle(f"{header}\n{grid}plum\nfig\npear\n")
    assert (puzzle.grid.rows, puzzle.words) == (ROWS, FRUIT)


@pytest.mark.parametrize("grid", [JOINED, SPACED, COMMAS], ids=["joined", "spaced", "commas"])
@pytest.mark.parametrize(
    ("layout", "title"),
    [
        ("GRID\nplum fig pear", ""),
        ("GRID\n(Over,Down,Direction)\nplum(1,1,E)\nfig (3,2,E)\npear(1,1,S)", ""),
        ("Fruit\nSolution: 9 letters\n\nGRID\nplum\nfig\npear", "Fruit"),
        ("GRID\nplum, fig, and pear.", ""),
        ("GRID\nplum/fig/pear", ""),
        ("GRID\nplum - fig - pear", ""),
        ("GRID\nplum - a stone fruit\nfig: small, sweet\npear (1,1) S", ""),
        ("GRID\n1. plum 1,1 E\n2. fig 2,3 E\n3. pear 1,1 S", ""),
        ("GRID\nplum\nfig\npear\n\nSolution\nGRID", ""),
        ("GRID\nplum\nfig\npear\n\nANSWERS\nplum 1,1 E\nfig 2,3 E", ""),
        ("GRID\nplum and fig & pear.", ""),
        ("GRID\nWords to find:\nplum\nfig\npear\nAnswer Key\n\n\tl\n\t\tf\n\nGRID", ""),
        ("GRIDplum, fig, pear", ""),
        ("GRIDWords:\nplum\nfig\npear", ""),
        ("GRID-----\nplum\nfig\npear", ""),
        ("GRID\nWord Bank\n• plum\n• fig\n• pear", ""),
        ("GRID\nWORDS\n- plum\n- fig\n- pear", ""),
        ("GRID\n1) plum 2) fig 3) pear", ""),
        ("GRID\nplum fig\npear", ""),
        ("GRID\nWörter: plum, fig, pear", ""),
        ("GRID\nplum;fig;pear\n\nSolution:\nGRID", ""),
        ("plum\nfig\npear\n\nGRID", ""),
        ("plum fig pear\n\nGRID", ""),
        ("plum\nfig\npear\n4 5\nGRID", ""),
        ("Words:\nplum\nfig\npear\nGrid:\nGRID", ""),
        ("Words:\nplum\nfig\npear\n\nGRID", ""),
        ("Words: plum, fig, pear\nGRID", ""),
        ("1\n4 5\nGRIDplum\nfig\npear", "1"),
        ("F R U I T S\n\n4 5\nGRIDplum\nfig\npear", "FRUITS"),
        ("Fruit\nby Class 4\n\nGRID\nplum\nfig\npear\n\n© 2026", "Fruit"),
        ("4 5 3\nGRIDplum\nfig\npear", ""),
        ("4 5\nGRID3\nplum\nfig\npear", ""),
        ("3\nplum\nfig\npear\n4 5\nGRID", ""),
        ("GRID\n1. plum   2. fig\n3. pear\n\nPage 1 of 1", ""),
        ("GRID\n- plum   - fig\n- pear", ""),
        ("GRID\nKey words: plum / fig / pear", ""),
        ("W O R D  S E A R C H\n\nGRID\nplum\nfig\npear", "WORDSEARCH"),
        ("Fruit\n\nplum\nfig\npear\n\nGRID", "Fruit"),
        ("Title: Fruit\nWord list\nplum\nfig\npear\n\nGRID", "Fruit"),
        ("Fruit\n=====\nGRID\nplum\tfig\tpear", "Fruit"),
        (
            "Title: Fruit\nName ______\n\nGRID\nFind these words\n[ ] plum\n[ ] fig\n[ ] pear",
            "Fruit",
        ),
        ("# Fruit\n\n```text\nGRID```\n\n## Word list\n* plum\n* fig\n* pear", "Fruit"),
        (
            "Word Search: Fruit\n\nCircle each of the words.\n\nGRID\nplum\nfig\npear",
            "Word Search: Fruit",
        ),
    ],
)
def test_titles_and_word_lists(layout, title, grid):
    assert parse_puzzle(layout.replace("GRID", grid)) == Puzzle(Grid(ROWS), FRUIT, title)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("..f..\n.pie.\nfigsx", SHAPE),
        *(("\n".join(rows), rows) for rows in MARKED),
        ("  f\n pie\nfigsx", SHAPE),
        ("3 5\n  f  \n pie \nfigsx", SHAPE),
        ("    f\n  p i e\nf i g s x", SHAPE),
        ("3 5\n    f\n  p i e\nf i g s x", SHAPE),
        ("\t\tf\t\t\n\tp\ti\te\t\nf\ti\tg\ts\tx", SHAPE),
        ("| | |f| | |\n|-|-|-|-|-|\n| |p|i|e| |\n|f|i|g|s|x|", SHAPE),
        ('[["", "", "f", " ", null], ["", "p", "i", "e", ""], ["f", "i", "g", "s", "x"]]', SHAPE),
        (" ab cd \nabcdefg\nabcdefg\n  abc  ", (".ab.cd.", "abcdefg", "abcdefg", "..abc..")),
        ("123\n456\n789", ("123", "456", "789")),
        ("1 2\n3 4\n5 6", ("12", "34", "56")),
        ("abc\n123\ndef", ("abc", "123", "def")),
        ("2 3\n123\n456", ("123", "456")),
        ("[[1, 2], [3, 4]]", ("12", "34")),
        ("  1 2 3\n1 c a t\n2 d o g", ("cat", "dog")),
        (",A,B,C\n1,c,a,t\n2,d,o,g", ("cat", "dog")),
        ("┌───┬───┐\n│ a │ b │\n├───┼───┤\n│ c │ d │\n└───┴───┘", ("ab", "cd")),
        ("c a t\n    d o g\n    h e n", ("cat", "dog", "hen")),
        ("c,a,t,\nd,o,g", ("cat", "dog")),
        ("2 3 c a t d o g", ("cat", "dog")),
        ("cat\n\ndog\n\nhen\n", ("cat", "dog", "hen")),
        ('"cat",,\n"dog",,', ("cat", "dog")),
        ("grid = [\n  'c a t',  # top\n  'd o g',  # bottom\n]\n", ("cat", "dog")),
        ("(('c', 'a'), ('d', 'o'))", ("ca", "do")),
        ("const grid: string[][] = [['c', 'a'], ['d', 'o']];", ("ca", "do")),
        ("猫　犬\n鳥　魚", ("猫犬", "鳥魚")),
        ("\ufeffa\u200b b\u2028c d\x1a", ("ab", "cd")),
        ("a", ("a",)),
        ("3 3\nC,A,T\n,,\nD,O,G", ("CAT", "...", "DOG")),
        ("C A T  \nO      \nW D O G", ("CAT.", "O...", "WDOG")),
        ("..A..\n.CAT.\nHORSE\n.DOG.", ("..A..", ".CAT.", "HORSE", ".DOG.")),
        ("1 2 3 4\n5 6 7 8\n9 0 1 2", ("1234", "5678", "9012")),
        ("ね、こ、い\nと、り、う", ("ねこい", "とりう")),
        ("C-A-T\nD-O-G", ("CAT", "DOG")),
        ("[['C' 'A']\n ['D' 'O']]", ("CA", "DO")),
        ("['c', 'a', 't']\n['d', 'o', 'g']\n", ("cat", "dog")),
        ('// mine\n```json\n["cat", "dog"]\n```', ("cat", "dog")),
        ("sep=;\nc;a;t\nd;o;g", ("cat", "dog")),
    ],
)
def test_shapes_digits_and_other_layouts(text, rows):
    assert parse_puzzle(text) == Puzzle(Grid(rows))


@pytest.mark.parametrize(
    ("tail", "words"),
    [
        ("\nplum\npear\nkiwi", ("plum", "pear", "kiwi")),
        ("\nplum q", ("plum q",)),
        ("\nSolution\nAcid\nfig", ("Solution", "Acid", "fig")),
        ("\nWord\nfig", ("fig",)),
        ("\nKey\n\nPage 1", ("Key",)),
        ("\n-----\nt-rex\nfig", ("t-rex", "fig")),
        ("\nplum\n\nSolution\nplum.\n.....\n.....\n.....", ("plum",)),
        ("\nplum fig\ncow hen", ("plum", "fig", "cow", "hen")),
        ("\nice cream\nhot dog", ("ice cream", "hot dog")),
        ("\nplum\n1984\n<b>\n$x$\nfig", ("plum", "1984", "<b>", "$x$", "fig")),
        (
            "\nfig\nanswer key\nword search\nsolution",
            ("fig", "answer key", "word search", "solution"),
        ),
    ],
)
def test_what_is_a_word(tail, words):
    assert parse_puzzle(JOINED + tail) == Puzzle(Grid(ROWS), words)


@settings(max_examples=300)
@given(
    rows=st.lists(st.text("..........ab", min_size=5, max_size=5), min_size=2, max_size=5),
    mark=st.sampled_from(".-_*+"),
    header=st.sampled_from(["", "Pets\n\n", "{} 5\n"]),
    words=st.sampled_from([("word", "dog"), ("Word", "Dog"), ("DOG", "WORD")]),
)
def test_a_grid_of_any_unused_cells_reads_back(rows, mark, header, words):
    rows = [row.replace(".", mark) for row in (*rows, "word.", ".dog.")]
    text = header.format(len(rows)) + "\n".join([*rows, "", *words])
    puzzle = parse_puzzle(text)
    assert (puzzle.grid.rows, puzzle.words) == (tuple(rows), words)


def test_a_label_that_is_in_the_grid_is_still_a_label():
    assert parse_puzzle("wordsx\nnamexx\n\nName: ____\nWords: cow, pig").words == ("cow", "pig")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("grid", [JOINED, SPACED], ids=["joined", "spaced"])
@pytest.mark.parametrize(
    "label",
    [
        *("--- WORDS ---", "== Word Bank ==", "[Words]", ":Word Bank:", "## Words", "**Words**"),
        *("─── Words to find (3) ───", "★ Word List ★", "WORDS ------", "--- Words: ---"),
        *("== W O R D S ==", "*** W O R D  B A N K ***", "> Words", "» Word list"),
        *("Words ->", "...Words...", "{Words}", "{{ Word Bank }}"),
    ],
)
def test_a_decorated_label_is_a_label(label, grid):
    words = f"{label}\nplum\nfig\npear\n"
    for text in grid + words, f"{grid}\n{words}", f"{words}\n[Grid]\n{grid}":
        assert parse_puzzle(text) == Puzzle(Grid(ROWS), FRUIT)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("label", ["--- WORDS ---", "== Word Bank ==", "[Words]", ":Word Bank:"])
def test_a_decorated_label_may_have_the_words_on_its_line(label):
    assert parse_puzzle(f"{SPACED}\n{label} plum, fig, pear\n").words == FRUIT
    assert parse_puzzle(f"{SPACED}\n{label}\xa0plum, fig, pear\n").words == FRUIT


@pytest.mark.parametrize(
    "words", ["| board | nail | saw |", "| words | nail | saw |", "- letters - nail - saw"]
)
def test_a_bullet_or_a_bar_makes_no_label_of_a_word(words):
    assert len(parse_puzzle(f"{SPACED}\n{words}\n").words) == 3


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("label", ["Word Bank", "| Word Bank |", '"Word List"', "Words to find"])
def test_a_label_with_no_colon_may_stand_right_under_a_row_of_cells(label):
    assert parse_puzzle(f"{SPACED}{label}\nplum\nfig\npear\n") == Puzzle(Grid(ROWS), FRUIT)


def test_any_other_heading_is_passed_over_and_named():
    text = f"{SPACED}\n-- Soft --\nplum\nfig\n[Hard]\npear\n== Solution ==\nkiwi"
    with pytest.warns(UserWarning, match="'Soft' on line 6, 'Hard' on line 9, 'Solution'"):
        assert parse_puzzle(text).words == FRUIT


@pytest.mark.parametrize(
    "words", ["*grid* *solution* *board*", "plum **fig** pear", "plum C++ yam* pear", "plum *yam*"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_word_with_marks_is_no_heading(words, gap):
    assert parse_puzzle(f"{SPACED}\n{gap.join(words.split())}").words == tuple(words.split())


def test_a_row_with_unused_cells_is_no_heading():
    assert parse_puzzle("--grid--\n-letters\n-board--\nabcdefgh").grid.height == 4


def test_a_row_that_spells_a_heading_is_still_a_row():
    rows = ("abcdefgh", "ijklmnop", "qrstuvwx", "SOLUTION", "yzabcdef")
    assert parse_puzzle("\n\n".join(map(" ".join, rows))).grid.rows == rows


def test_a_list_above_the_grid_may_hold_the_word_puzzle():
    puzzle = parse_puzzle("puzzle, cat, dog\n\np u z z l e\nc a t d o g")
    assert (puzzle.title, puzzle.words) == ("", ("puzzle", "cat", "dog"))
    puzzle = parse_puzzle("puzzle\ncat\ndog\n\np u z z l e\nc a t d o g")
    assert (puzzle.title, puzzle.words) == ("", ("puzzle", "cat", "dog"))


def test_a_spaced_title_and_a_phrase_of_initials():
    assert parse_puzzle(f"F R U I T S\n\n{SPACED}\nb b king\nfig") == Puzzle(
        Grid(ROWS), ("b b king", "fig"), "FRUITS"
    )


@pytest.mark.parametrize("title", ["Animals - Grade 3", "Cats, Dogs and Cows", "A to Z"])
def test_a_title_is_not_taken_for_words(title):
    puzzle = parse_puzzle(f"{title}\n\n{SPACED}")
    assert (puzzle.grid.rows, puzzle.words) == (ROWS, ())


@pytest.mark.parametrize(
    "text", ['board = ["cat", "dog"], word = "cat"', '["cat", "dog"]\n["cat"]']
)
def test_a_grid_and_word_as_coding_sites_give_them(text):
    assert parse_puzzle(text) == Puzzle(Grid(["cat", "dog"]), ("cat",))


@pytest.mark.parametrize(
    "code",
    [
        "char[][] g = {{'c', 'a', 't'}, {'d', 'o', 'g'}};",
        "char g[2][3] = {{'c', 'a', 't'}, {'d', 'o', 'g'}};",
        'private static final String[] GRID = new String[] {\n    "cat",\n    "dog",\n};',
    ],
)
def test_arrays_in_java_and_c(code):
    puzzle = parse_puzzle(code + '\nString[] words = {"dog", "cat"};')
    assert (puzzle.grid.rows, puzzle.words) == (("cat", "dog"), ("dog", "cat"))


def test_two_lists_in_python():
    text = "words = ['plum', \"o'clock\"]\nboard: list[str] = " + repr(list(ROWS))
    assert parse_puzzle(text) == Puzzle(Grid(ROWS), ("plum", "o'clock"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "cat\ndog\n\npig\nhen",
            "line 4: these lines could be the grid, and so could those from line 1",
        ),
        ("C,A,T,\n,,,\n,D,O,G", "line 3: a blank line parts"),
        ("CATS\n----\nDOGS", "line 2: this may be a rule"),
        ("2\n2 3\ncat\ndog\n2 4\nfish\nbird", "line 5: the text holds two puzzles"),
        (
            f"4 5\n{JOINED}\n{JOINED.replace('i', 'o').replace('a', 'e').replace('u', 'y')}",
            "line 7: .* two puzzles",
        ),
        ("3\n2 3\ncat\ndog\n1 4\nfish\n2 2\nab\ncd", "line 5: the text holds two puzzles"),
        ("2\n3\n1\ncats\ncat\ndog", "line 3: a third number follows the size"),
        ("apple\nbanana\ncherry\nfig", "line 1: this looks like a list of words"),
        (f"Fruit\n\nSolution:\n\n{JOINED}", "line 1: .* looks like a title"),
        (JOINED + "WORDS\napple", "line 5: this may be a heading"),
        (SPACED + "mouse", "line 5: this looks like a damaged row"),
        ("Fruit\n" + JOINED, "line 1: this may be a heading or a row"),
        (SPACED + "\n" + SPACED, "line 6: a blank line parts"),
        ("1 2 3\nc a t\nd o g", "line 1: these digits may be cells"),
        ("a b\n  c d\n    e f", "line 1: these rows may be unevenly indented"),
        ("3 5\n" + JOINED, "line 5: the size says 3 rows, but this looks like one more"),
        ("3 5\n" + SPACED, "line 1: the size says 3 rows, and there are 4"),
        ("5 5\n" + JOINED + "\napple", "line 1: the size says 5 rows, and there are 4"),
        ("5\n5\n\n" + JOINED, "line 1: the size says 5 rows"),
        ("4 2\na b\nc d\ne f", "line 1: the size says 4 rows"),
        ("plumq\nexfg\naratz\nrkiwi\n\nplum\npear\nkiwi", "line 2: this row has 4"),
        ("plumq\n\nexfig\n\naratz\n\nrkiw", "line 7: this row has 4"),
        (SPACED.replace("e x f i g", "exfig"), "line 2: this line stands between rows"),
        (SPACED + "r", "line 5: this row has 1 letter"),
        ("a,b,c,,plum\nd,e,f,,fig", "line 1: cell 5 holds 4 letters.* above or below"),
        ("0 3\n", "line 1: the size is '0 3'"),
        ("2 0\n", "line 1: the size is '2 0'"),
        ("-1 3\ncat", "line 1: the size is '-1 3'"),
        ("999999999999 999999999999\ncat", "line 1: .* limit of 5,000"),
        ("2 3 cat do", "line 1: this row has 2"),
        ("[\n'cat',\n'do',\n'hen']", "line 3: this row has 2"),
        ('{"title": "x",\n"grid": [\n["a", "b"],\n["c", "de"]]}', "line 4: cell 2 holds two"),
        ("[['a', 'b'],\n['c' 'd']]", "line 2: this starts as a JSON or Python list"),
        ("[" * 100_000, "line 1: this starts as a JSON"),
        ("{plum}\n{figx}\n{pear}", "line 1: this starts as a JSON"),
        ("words = {plum}\np l u m\nf i g x", "line 2: this starts as a JSON"),
        ('{"cells": [{}]}', "line 1: the text holds no grid"),
        ("किक\nकिक", "line 1: a letter here takes two characters"),
        ("ab\nc\0", "line 2: this is not text"),
        ("éa\n".encode() + b"\x81b\n", "line 2: this is not text: .* UTF-8"),
        ("\\begin{tabular}{cc}\nA & B \\\\\n\\end{tabular}", "line 1: this is LaTeX"),
        ("char[][] g = {\n{'c', 'a'},\n{'d', 'o'},\n{'x'}\n};", "line 4: this row has 1 letter"),
        ("Some words about nothing", "line 1: the text holds no grid"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_doubt_and_damage_are_refused_with_the_place_and_the_cause(text, cause):
    with pytest.raises(PuzzleError, match=f"^mine.txt, {cause}"):
        parse_puzzle(text, "mine.txt")


def zipped(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo(member), "")
    return data.getvalue()


@pytest.mark.parametrize("read", [read_puzzle, read_words])
@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"%PDF-1.4\n", "a PDF file. Copy"),
        (b"\x89PNG\r\n\x1a\n", "a picture. Type"),
        (b"\xff\xd8\xff\xe0", "a picture. Type"),
        (zipped("word/document.xml"), "a Word .* Save"),
        (zipped("xl/workbook.xml"), "an Excel .* Save it as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a Word or Excel"),
        (b"{\\rtf1 a b}", "a Word"),
        (b"<!DOCTYPE html>", "a web page"),
        (b"<?xml version='1.0'?>\n<grid>cat</grid>", "a web page, or its markup"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_named(tmp_path, read, data, what):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(PuzzleError, match=f"file: this is {what}"):
        read(tmp_path / "file")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cat's\r\nice cream \r\n\r\nÉté\r\na\r\n", ["cat's", "ice cream", "Été", "a"]),
        ("cat dog hen", ["cat", "dog", "hen"]),
        ("cat dog hen\nant bee fly", ["cat", "dog", "hen", "ant", "bee", "fly"]),
        ('# pets\nWords:\n1. cat\n2. "hot dog",,\n', ["cat", "hot dog"]),
        ('"Washington, D.C.",Paris', ["Washington, D.C.", "Paris"]),
        ('Rome;"a; b"\n"Washington, D.C."', ["Rome", "a; b", "Washington, D.C."]),
        ('Word,Clue\ncat,"It purrs,\nand it sleeps."\nred fox,Sly', ["cat", "red fox"]),
        ("cat,A small pet\ndog,Barks when people call\nhen,Lays eggs", ["cat", "dog", "hen"]),
        ('"cat";"A small; furry pet"\n"red fox";"It is sly"', ["cat", "red fox"]),
        ("Title: Pets\n\n1. cat: A pet\n2. red fox: It is sly, too", ["cat", "red fox"]),
        ("Pets,\n,\ncat,A small pet\nhen,\ndog,It can bark", ["cat", "hen", "dog"]),
        ("- cat – feline pet\n- t-rex – big dinosaur", ["cat", "t-rex"]),
        ("Ohio, Isle of Man\nUtah, New York", ["Ohio", "Isle of Man", "Utah", "New York"]),
        ("Pets: cat, dog, ox\nFruit: fig, pear", ["cat", "dog", "ox", "fig", "pear"]),
        ("No.;Term;Page\n1;cat;4\n2;dog;9", ["cat", "dog"]),
        ("word, cat, dog", ["word", "cat", "dog"]),
        ("answer, question, key", ["answer", "question", "key"]),
        ("word,count\ncat,4\ndog,9", ["cat", "dog"]),
        ("Word,Spanish\ncat,gato\ndog,perro", ["cat", "dog"]),
        ("cat - gato\ndog - perro", ["cat", "gato", "dog", "perro"]),
        ('"cat, dog, hen"', ["cat", "dog", "hen"]),
        ("a, b, ice cream", ["a", "b", "ice cream"]),
        ('["cat", "ice cream"]', ["cat", "ice cream"]),
        ("'tis\n-ing\n3.14\nanswer key\nzoo", ["'tis", "-ing", "3.14", "answer key", "zoo"]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_word_lists(tmp_path, text, words, encoding):
    (tmp_path / "words").write_bytes(text.encode(encoding))
    assert read_words(tmp_path / "words") == words


def test_a_heading_alone_is_no_word_list(tmp_path):
    (tmp_path / "words").write_text("Word,Clue\n", encoding="utf-8")
    with pytest.raises(PuzzleError, match="holds no words"):
        read_words(tmp_path / "words")


@pytest.mark.parametrize("text", ["word, letter, page\nbook, pen, ink", "term;class\npen;ink"])
def test_a_first_line_that_may_be_words_is_not_taken_for_a_heading(tmp_path, text):
    (tmp_path / "words").write_text(text, encoding="utf-8")
    with pytest.raises(PuzzleError, match="line 1: this may head a table, or be words"):
        read_words(tmp_path / "words")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Animals: cat dog hen", "cat dog hen"),
        ("Animals:\xa0cat\xa0dog", "cat dog"),
        ("Animals: cat dog cow", "cat dog cow"),
        ("Pets: cat dog\nFarm birds: hen", "cat dog hen"),
        ("Words: 2, cat, dog", "2 cat dog"),
        ("1\ncat", "cat"),
    ],
)
def test_the_grid_tells_a_word_from_a_label_or_a_count(text, words):
    assert parse_puzzle(f"c a t 2\nd o g x\nh e n x\n\n{text}").words == tuple(words.split())


@pytest.mark.parametrize(
    "piece", [b"a" * 6000 + b"\n", b"a," * 6000 + b"\n", b"a" * 6000, b"\0" * 6000], ids=len
)
def test_a_file_past_the_limits_is_refused_in_little_more_than_its_own_room(tmp_path, piece):
    (tmp_path / "huge").write_bytes(piece * 6000)
    tracemalloc.start()
    with pytest.raises(PuzzleError, match="limit|not text"):
        read_puzzle(tmp_path / "huge")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(piece) * 6000 * 3


@pytest.mark.parametrize("end", [b"\f", b"\x1a"])
def test_ascii_with_a_page_break_or_an_end_mark_gets_no_warning(end, recwarn):
    assert parse_puzzle(b"c a t\nd o g\n\n" + b"cat\ndog\nhorse\n" * 20 + end).grid.height == 2
    assert not recwarn


def test_a_file_that_is_not_unicode_is_read_with_a_warning(recwarn):
    for first in "BM", "MZ", "éa":  # The first two start a picture and a program, too.
        assert parse_puzzle(f"{first}\ncd".encode()).grid.rows == (first, "cd")
    assert not recwarn
    with pytest.warns(UnicodeWarning, match="mine was read as Windows-1252.*save it as UTF-8"):
        assert parse_puzzle("éa\ncd".encode("cp1252"), "mine").grid.rows == ("éa", "cd")
    done = wordsearch("find", FORMS / "accents-cp1252.txt", stdin="café".encode("cp1252"))
    assert done.stdout.decode().endswith("café at 2,1 E\n")
    assert done.stderr.count(b"Windows-1252") == done.stderr.count(b"\n") == 2


def test_full_stops_take_no_cell_and_markup_is_named():
    assert parse_puzzle("stlouis\nxxxxxxx\n\nSt. Louis").words == ("St. Louis",)
    with pytest.raises(PuzzleError, match="this is a web page, or its markup"):
        parse_puzzle("<table><tr><td>a</td></tr></table>")


def test_find_says_what_it_read_and_passed_over(tmp_path):
    text = f"Fruit\n\nCircle each of them here.\n\n{SPACED}\nplum\n\nSolution:\nplum 1,1"
    (tmp_path / "p").write_text(text, encoding="utf-8")
    assert wordsearch("find", "p", "--listed", cwd=tmp_path).stderr.decode() == (
        "p: Read 4 rows by 5 columns, the title 'Fruit' and 1 word. Passed over "
        "'Circle each of them here' on line 3, 'Solution' on line 12, '1,1' on line 13.\n"
    )


def test_a_list_under_a_grid_may_share_one_cell():
    assert parse_puzzle(COMMAS + '\n"plum, fig",,,\n"pear, kiwi",,,').words == (*FRUIT, "kiwi")


def test_a_puzzle_takes_its_grid_in_any_form():
    assert Puzzle(["cat"]) == Puzzle(Grid(["cat"]).bordered()) == Puzzle(Grid(["cat"]))
    with pytest.raises(PuzzleError, match="list of strings"):
        Puzzle("cat")


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


def ruled(rows):
    rule = "+---" * len(rows[0]) + "+\n"
    return rule + "".join(f"| {' | '.join(row)} |\n{rule}" for row in rows)


WRITERS = [
    *(lambda rows, s=s: "".join(s.join(row) + "\n" for row in rows) for s in ["", *" \t,;", ", "]),
    lambda rows: "".join("  " + "  ".join(row) + " \n\n" for row in rows),
    lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    lambda rows: as_csv([["", *row, "", ""] for row in rows]),
    ruled,
]


@settings(max_examples=400)
@given(
    rows=st.sampled_from(["abcx", "ABÑÉ", "котΣß猫", "ab."]).flatmap(grids),
    write=st.sampled_from(WRITERS),
    header=st.sampled_from(["", "{} {}\n", "{}\n{}\n", "{}x{}\n"]),
    words=st.sampled_from([(), ("pie",), ("ice cream", "ham", "a")]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    form=st.sampled_from(["NFC", "NFD"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_grid_in_any_form_reads_back(rows, write, header, words, end, form, encoding):
    rows[0] = "q" + rows[0][1:]
    text = header.format(len(rows), len(rows[0])) + write(rows)
    text += "Words: " + ", ".join(words) if words else ""
    data = unicodedata.normalize(form, text).replace("\n", end).encode(encoding)
    assert parse_puzzle(data) == Puzzle(Grid(rows), words)


@given(rows=grids("ab1Ж.'"), write=st.sampled_from([json.dumps, repr]), cells=st.booleans())
def test_any_grid_as_a_list_reads_back(rows, write, cells):
    rows[0] = "q" + rows[0][1:]
    assert parse_puzzle(write([*map(list, rows)] if cells else rows)).grid == Grid(rows)


@given(rows=grids("0123456789"), write=st.sampled_from(WRITERS))
def test_a_grid_of_digits_reads_back_under_its_size(rows, write):
    assert parse_puzzle(f"{len(rows)} {len(rows[0])}\n{write(rows)}") == Puzzle(Grid(rows))


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("header", ["", "4 5\n"])
def test_a_damaged_row_never_vanishes(header, separator):
    for i, row in enumerate(ROWS):
        cells = list(row)
        lost = [cells[:j] + cells[j + 1 :] for j in range(5)] + [
            cells[:1],
            cells[:2],
            cells + ["z"],
        ]
        merged = [[*cells[:j], cells[j] + cells[j + 1], *cells[j + 2 :]] for j in range(4)]
        broken = [[row[:2], row[2:4], row[4]]] + merged if separator else [[row[:2], " ", row[2:]]]
        for damaged in lost + broken:
            lines = [separator.join(damaged if r is row else r) for r in ROWS]
            with pytest.raises(PuzzleError, match=f"line {i + 1 + bool(header)}:"):
                parse_puzzle(header + "\n".join(lines))


PIECES = [*"ab1 2,;|\t\n\n\n:.-\"'[]{}(=#é", "Words:", "4 5", "2", "cat", "a b", "---", "\\", "\0"]


@settings(max_examples=500)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map(lambda parts: "".join(parts).encode()))
def test_any_bytes_give_a_puzzle_or_a_puzzle_error(data):
    try:
        assert isinstance(parse_puzzle(data, "f").grid, Grid)
    except PuzzleError as error:
        assert str(error).startswith(("f: ", "f, line "))
