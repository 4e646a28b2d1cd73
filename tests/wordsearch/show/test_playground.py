import json
from datetime import datetime

import pytest
from kit import ROOT, control, html, parts, picture, wordsearch

from wordsearch_lib import Grid, find, scan
from wordsearch_lib.show import maker, solver

FORMS = ROOT / "tests" / "forms"
MAGIC = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}


def upload(widget, button, name, data):
    about = {"name": name, "type": "", "size": len(data), "last_modified": datetime(2026, 1, 1)}
    control(widget, button).value = [about | {"content": memoryview(data)}]


def test_it_shows_finds_missing_words_and_leftover_letters():
    widget = solver()
    assert repr(widget).splitlines()[:3] == [
        "Found 3 of 4 words.",
        "Missing: kiwi",
        "Leftover letters: welldone",
    ]
    control(widget, "Words").value = "<b>, $x$, all"
    assert "all at 3,1 E" in repr(widget) and "Missing: kiwi, &lt;b&gt;, $x$" in html(widget)


def test_a_bad_paste_or_upload_keeps_what_was_typed():
    widget = solver()
    control(widget, "Puzzle").value = "cat\ndo\nhen"
    assert repr(widget).startswith("the Puzzle box, line 2: this row has 2 letters")
    upload(widget, "Upload puzzle", "scan.pdf", b"%PDF-1.7")
    assert repr(widget).startswith("scan.pdf: this is a PDF")
    control(widget, "Save picture").click()
    assert control(widget, "Puzzle").value == "cat\ndo\nhen" and "Not saved" in html(widget)
    upload(widget, "Upload puzzle", "short.txt", (FORMS / "short-row.txt").read_bytes())
    assert repr(widget).startswith("short.txt, line 4")
    for data in b"", b"a" * 10_000_001:
        upload(widget, "Upload puzzle", "odd.txt", data)
        assert (
            repr(widget).startswith("odd.txt") and control(widget, "Puzzle").value == "cat\ndo\nhen"
        )
    for _ in range(2):  # The same file again.
        control(widget, "Puzzle").value = "typed"
        upload(widget, "Upload puzzle", "good.txt", b"cat\ndog")
        assert control(widget, "Puzzle").value == "cat\ndog" and "Not saved" not in html(widget)


def test_uploads_and_accents():
    widget = solver()
    before = picture(widget)
    upload(widget, "Upload puzzle", "p.txt", (FORMS / "accents-cp1252.txt").read_bytes())
    upload(widget, "Upload words", "w.txt", "niño\ncafe\n".encode("utf-16"))
    assert "niño at 1,1 E" in repr(widget) and "Missing: cafe" in repr(widget)
    assert "p.txt was read as Windows-1252" in html(widget) and "w.txt" not in html(widget)
    control(widget, "Ignore accents").value = True
    assert "cafe at 2,1 E" in repr(widget) and picture(widget) != before


def test_saving_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "picture.png").write_bytes(b"mine")
    widget = solver()
    for kind, name in ("png", "picture-2.png"), ("svg", "picture.svg"), ("pdf", "picture.pdf"):
        next(
            part for part in parts(widget) if getattr(part, "description", "") == "as"
        ).value = kind
        control(widget, "Save picture").click()
        assert (tmp_path / name).read_bytes().startswith(MAGIC[kind]) and name in html(widget)
    assert (tmp_path / "picture.png").read_bytes() == b"mine"


def test_a_huge_grid_is_drawn_without_letters():
    widget = solver()
    control(widget, "Puzzle").value = ("x" * 997 + "fig\n") * 1000
    control(widget, "Words").value = "fig"
    assert "fig at 1,998 E" in repr(widget) and len(picture(widget)) < 2_000_000


@pytest.mark.parametrize("kind", MAGIC)
def test_find_listed_as_json_and_as_a_picture(tmp_path, kind):
    path = tmp_path / f"out.{kind}"
    done = wordsearch("find", FORMS / "phrases.txt", "--listed", "--json", "--picture", path)
    answer = json.loads(done.stdout)
    assert answer["grid"] == ["icecream", "xtrexqzv", "oclockbn"]
    assert answer["results"][1] == {
        "word": "T-Rex",
        "matches": [{"row": 2, "col": 2, "direction": "E"}],
    }
    assert path.read_bytes().startswith(MAGIC[kind])


def test_a_phrase_is_found_by_find_but_scans_only_as_written():
    grid = Grid(["icecreamcats"])
    assert [str(match) for match in find(grid, "Ice cream")] == ["Ice cream at 1,1 E"]
    assert [match.word for match in scan(grid, ["ice cream", "cat's", "CAT"])] == ["cat"]


def test_the_grid_keeps_an_uploaded_phrase_whole():
    widget = solver()
    control(widget, "Puzzle").value = "POLARBEARCUBXXX\nGREATWHITESHARK"
    upload(widget, "Upload words", "w.txt", b"polar bear cub\ngreat white shark")
    assert "Found 2 of 2 words." in repr(widget)


def test_the_maker_names_an_entry_that_adds_no_word():
    widget = maker()
    control(widget, "Words to hide").value = "cat, dog!, Cat, ???, hen"
    assert "for want of letters: Cat · ???<" in html(widget)
    control(widget, "Words to hide").value = "cat; dog"
    assert "Part the words with commas" in repr(widget)
