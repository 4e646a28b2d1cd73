"""The site's download, marked and opened on a laptop.

samples/my-work-1.zip is a real one, in format version 1, and must always open. Its lesson 1 has
the worked answers and an exported script, and its lesson 2 was only opened.
"""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from kit import SAMPLES, wordsearch
from submitted import rows_of, save, zipped

from labtutor.errors import InputError
from labtutor.handout.editions import write_lab
from labtutor.handout.restore import restore
from labtutor.notebook import progress
from labtutor.submissions.download import MANIFEST, Unpacker
from labtutor.submissions.find import submissions_in
from wordsearch_lib.cli import the_course

REAL = SAMPLES / "my-work-1.zip"
ONE = "01_read_and_print.ipynb"
TWO = "02_first_letters.ipynb"
KEPT = "01_read_and_print (kept 1).ipynb"
LAB = Path("my-lab")
BLANK = b"raise NotImplementedError"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def files():
    with zipfile.ZipFile(REAL) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def found_in(name, members, lesson=None):
    save(Path(name), zipped(members))
    return submissions_in(Path(name), Unpacker(Path.cwd(), []), the_course(), lesson)


def names_of(submissions):
    return [Path(each.file).name for each in submissions]


def opened(members):
    save(Path("work.zip"), zipped(members))
    return restore(Path("work.zip"), LAB, the_course())


def test_version_1_is_marked_as_canvas_and_moodle_give_it():
    canvas = "adaone_101_9001_my-work-2"
    moodle = "Bo Two_202_assignsubmission_file"
    work = REAL.read_bytes()
    save(Path("class.zip"), zipped({f"{canvas}.zip": work, f"{moodle}/my-work.zip": work}))
    rows = rows_of(wordsearch("grade", "class.zip").stdout.decode())
    assert [[*row.values()][:4] for row in rows] == [
        [moodle, "1", "5", "5"],
        [canvas, "1", "5", "5"],
    ]


def test_version_1_opens_on_a_laptop(files):
    done = wordsearch("lab", REAL, "--no-open")
    assert done.returncode == 0, done.stderr
    assert (LAB / ONE).read_bytes() == files[ONE]
    assert (LAB / "playground.ipynb").exists()
    assert not (LAB / MANIFEST).exists()
    standing = progress.Progress(the_course(), LAB)
    assert standing.reached().name == ONE
    assert standing.state(1, "read_size", {}) == "passed"


@pytest.mark.parametrize("folder", ["", "my-work/"])
def test_one_download_is_one_student_even_with_a_kept_copy(files, folder):
    members = {folder + name: data for name, data in (files | {KEPT: files[ONE]}).items()}
    found = found_in("my-work.zip", members)
    assert {each.student for each in found} == {"my-work"}
    assert names_of(found) == [KEPT, ONE]
    assert not any(each.doubtful for each in found)


def test_a_script_is_marked_only_for_its_own_lesson(files):
    files["printer (kept 1).py"] = b"print('my own')"
    assert names_of(found_in("a.zip", files, 1)) == [ONE, "printer (kept 1).py", "printer.py"]
    assert names_of(found_in("a.zip", files, 2)) == [ONE]


def test_a_lesson_is_marked_once_anything_is_typed_or_if_it_is_all_there_is(files):
    begun = files | {TWO: files[TWO].replace(BLANK, b"return []", 1)}
    assert names_of(found_in("a.zip", begun)) == [ONE, TWO]
    del files[ONE]
    assert names_of(found_in("a.zip", files)) == [TWO]


def test_a_laptop_keeps_different_work_and_the_later_checks(files):
    write_lab(LAB, the_course(), worked=False)
    own = {name: (LAB / name).read_bytes().replace(BLANK, b"return 7", 1) for name in (ONE, TWO)}
    for name, data in own.items():
        save(LAB / name, data)
    checks = {key: {"passed": False, "at": 1, "code": {}} for key in ("1 read_size", "2 main")}
    save(LAB / progress.FILE, json.dumps({"version": 1, "checks": checks}).encode())
    os.utime(LAB / ONE, (0, 0))
    assert f"The download's {ONE} is newer" in opened(files)
    assert (LAB / ONE).read_bytes() == files[ONE]
    assert (LAB / KEPT).read_bytes() == own[ONE]
    assert (LAB / TWO).read_bytes() == own[TWO]
    joined = json.loads((LAB / progress.FILE).read_bytes())["checks"]
    assert joined["1 read_size"]["passed"]
    assert joined["2 main"] == checks["2 main"]


def test_an_old_download_stays_behind_newer_work(files):
    newer = files[ONE].replace(b"values", b"parts")
    save(LAB / ONE, newer)
    assert f"Your {ONE} here is newer, so it stays" in opened(files)
    assert ((LAB / ONE).read_bytes(), (LAB / KEPT).read_bytes()) == (newer, files[ONE])


def test_a_corrected_module_is_not_called_work_and_an_old_one_does_not_undo_it():
    def download(text, at):
        manifest = {"version": 1, "supplied": ["m.py"], "modified": {"m.py": at}}
        return opened({MANIFEST: json.dumps(manifest).encode(), "m.py": text})

    download(b"first", 1e12)
    assert "The course has a newer m.py" in download(b"corrected", 1.2e12)
    assert "m.py" not in download(b"between", 1.1e12)
    assert (LAB / "m.py").read_bytes() == b"corrected"


def test_names_that_a_laptop_would_confuse_stay_apart(files):
    odd = {name: name.encode() for name in ("why?.py", "why*.py", "why_.py", "Why_.py")}
    assert "why?.py is named why_-4.py here" in opened(files | odd)
    found = {path.name.lower(): path.read_bytes() for path in LAB.glob("?hy*")}
    assert sorted(found.values()) == sorted(odd.values())


def test_a_blank_lesson_needs_no_copy_and_a_second_opening_brings_no_old_work_back():
    write_lab(LAB, the_course(), worked=False)
    work = shutil.copy(REAL, Path("my-work.zip"))
    restore(work, LAB, the_course())
    later = (LAB / ONE).read_bytes().replace(b"values", b"parts")
    save(LAB / ONE, later)
    assert "opened before" in restore(work, LAB, the_course())
    assert (LAB / ONE).read_bytes() == later
    assert not [*LAB.glob("*kept*")]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({MANIFEST: b"[]"}, "not made by"),
        ({MANIFEST: b'{"version": 2}'}, "newer version"),
        ({"../outside.txt": b"x"}, "outside its own folder"),
    ],
)
def test_a_bad_download_is_refused_before_anything_is_written(files, change, why):
    with pytest.raises(InputError, match=why):
        opened(files | change)
    assert [path.name for path in Path().iterdir()] == ["work.zip"]


def test_half_a_download_is_refused():
    save(Path("half.zip"), REAL.read_bytes()[:1000])
    with pytest.raises(InputError, match="half.zip: it cannot be unpacked"):
        restore(Path("half.zip"), LAB, the_course())
