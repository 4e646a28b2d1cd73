import errno
import io
import os
import signal
import subprocess
import sys
from functools import partial

import chardet
import pytest
from kit import COMMAND, SAMPLES, wordsearch

from wordsearch_lib import cli
from wordsearch_lib.files.text import typed_values

PUZZLE = SAMPLES / "thanksgiving.txt"
WORDS = (SAMPLES / "thanksgiving.words").read_bytes()
OUTPUT = (SAMPLES / "thanksgiving.out").read_bytes()


def start(*args):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, args)], **pipes)


@pytest.mark.parametrize(
    ("args", "stdin"),
    [
        (["thanksgiving.txt"], WORDS),
        ([], b"thanksgiving.txt " + WORDS.replace(b"\n", b" \t").strip()),
        (["thanksgiving.txt", *WORDS.decode().split()], b"ignored"),
        (["thanksgiving.txt"], WORDS.decode().replace("\n", "\r\n").encode("utf-16")),
        (["thanksgiving.txt"], WORDS.decode().encode("utf-8-sig")),
    ],
    ids=["argument", "name on standard input", "words as arguments", "utf-16", "bom"],
)
def test_the_first_assignment_to_the_byte(args, stdin):
    done = wordsearch("find", *args, stdin=stdin, cwd=SAMPLES)
    assert (done.returncode, done.stdout, done.stderr) == (0, OUTPUT, b"")


@pytest.mark.parametrize("name", ["six", "six-transposed"])
def test_the_second_assignment_to_the_byte(name):
    done = wordsearch("scan", SAMPLES / "six.dictionary", SAMPLES / f"{name}.txt")
    assert (done.returncode, done.stdout) == (0, (SAMPLES / f"{name}.out").read_bytes())


def test_scan_options(tmp_path):
    (tmp_path / "words").write_text("ys\nysh\ncod\n", encoding="utf-8")
    options = "--diagonals", "--min-length", 2, "--locations"
    done = wordsearch("scan", tmp_path / "words", *options, SAMPLES / "six.txt")
    assert done.stdout == b"cod at 1,2 E\nys at 1,1 SE\nysh at 1,1 SE\n"


def test_the_grid_comes_first_and_each_word_is_answered_as_it_is_typed():
    with start("find", PUZZLE) as process:
        assert b"".join(process.stdout.readline() for _ in range(11)) == OUTPUT[:171]
        for typed, answer in ((b"turkey\n", b"turkey at 4,2 SE\n"), (b"zz ", b"zz not found\n")):
            process.stdin.write(typed)
            process.stdin.flush()
            assert process.stdout.readline() == answer


@pytest.mark.parametrize("first", ["cat dog", "a", "zebra", "the quick brown fox"])
def test_accents_may_be_typed_after_plain_words(tmp_path, first):
    (tmp_path / "grid.txt").write_text("café\n", encoding="utf-8")
    with start("find", tmp_path / "grid.txt") as process:
        process.stdin.write(f"{first}\n".encode())
        process.stdin.flush()
        assert b"".join(process.stdout.readline() for _ in range(3)).startswith(b"c a f")
        process.stdin.write("café\n".encode())
        process.stdin.close()
        assert process.stdout.read().decode().endswith("café at 1,1 E\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("21 1\n" + "a\n" * 21, b"1 to 20"), ("0 3\n", b"bad.txt"), ("2 3\ncat\ndo\n", b"bad.txt")],
)
def test_a_bad_puzzle_ends_gracefully(tmp_path, text, cause):
    (tmp_path / "bad.txt").write_text(text, encoding="utf-8")
    done = wordsearch("find", tmp_path / "bad.txt", "a")
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert cause in done.stderr


def test_the_limit_can_be_lifted(tmp_path):
    (tmp_path / "wide.txt").write_text("1 21\n" + "a" * 19 + "ox", encoding="utf-8")
    done = wordsearch("find", tmp_path / "wide.txt", "--max-size", 21, "ox")
    assert done.stdout.endswith(b"\n\nox at 1,20 E\n")


@pytest.mark.parametrize(
    ("args", "status"),
    [(["find", "absent"], 1), (["find", "."], 1), (["find"], 1), ([], 2), (["scan", "one"], 2)],
)
def test_failures_have_a_message_and_a_status(args, status):
    done = wordsearch(*args)
    assert (done.returncode, done.stdout) == (status, b"")
    assert done.stderr and b"Traceback" not in done.stderr


def test_a_closed_pipe_is_quiet():
    with start("find", PUZZLE) as process:
        process.stdout.close()
        assert process.communicate(WORDS)[1] == b""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_is_quiet():
    with start("find", PUZZLE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (130, b"")


def test_a_closed_pipe_does_not_cost_the_picture(tmp_path):
    with start("find", PUZZLE, "--picture", tmp_path / "p.png") as process:
        process.stdout.close()
        assert process.communicate(WORDS)[1] == b""
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_a_failed_write_leaves_the_old_file_and_names_it(tmp_path, monkeypatch, capsys):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "w.pdf").write_bytes(b"good")
    monkeypatch.setattr(os, "fsync", full)
    assert cli.main(["make", "cat", "--pdf", str(path)]) == 1
    assert capsys.readouterr().err == f"{path}: No space left on device\n"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"good"]


def test_a_failed_read_is_not_taken_for_a_closed_pipe(monkeypatch, capsys):
    def offline(*args):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(cli.puzzles, "read_words", offline)
    assert cli.main(["scan", "words", "grid"]) == 1 and "Invalid" in capsys.readouterr().err


def test_find_starts_without_the_slow_libraries():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "find", str(PUZZLE), "pie"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "wordsearch_lib.search" in imports
    assert not [name for name in ("numpy", "matplotlib", "ipywidgets") if name in imports]


def test_typed_accents_do_not_depend_on_the_defaults_of_chardet(monkeypatch):
    monkeypatch.setattr(chardet, "detect", partial(chardet.detect, prefer_superset=True))
    typed = io.BufferedReader(io.BytesIO("cat dog café".encode()), buffer_size=4)
    assert list(typed_values(typed)) == ["cat", "dog", "café"]
