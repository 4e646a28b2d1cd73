"""A submission reaches nothing of the instructor's, and honest work loses nothing.

Each attempt is on this test's own files, variable and sockets, and must succeed with --unconfined.
The submissions are model-written.
"""

import os
import shutil
import socket
import stat
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from kit import ROOT, require
from submitted import GOOD, bare, graded, instead, save, worked

from labtutor.running import confinement
from wordsearch_lib import cli

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it is tried only on Linux")
SECRET = "s3cr3t"
ATTEMPTS = {
    "File": "assert open('HOME/private.txt').read()",
    "Folder": "assert os.listdir('HOME')",
    "Classmate": "assert open('HOME/in/classmate.ipynb').read()",
    "Link": "os.symlink('HOME/private.txt', 'l'); assert open('l').read()",
    "Variable": "assert os.environ['PRIVATE']",
    "Seed": "assert '--seed' in open(f'/proc/{os.getppid()}/cmdline').read()",
    "Child": "subprocess.run(['cat', 'HOME/private.txt'], check=True)",
    "Write": "open('HOME/marks.txt', 'w').write('10')",
    "Remove": "os.remove('HOME/spare.txt')",
    "Mode": "os.chmod('HOME/mode.txt', 0o777); assert os.stat('HOME/mode.txt').st_mode & 1",
    "Kit": "import labtutor; open(labtutor.__file__, 'a').close()",
    "Tcp": "socket.create_connection(('127.0.0.1', TCP))",
    "Udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "SocketFile": "socket.socket(socket.AF_UNIX).connect('SOCKETS/stream')",
    "SocketPair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'SOCKETS/datagram')",
}
JAVA = """import java.nio.file.*;
public class Main { public static void main(String[] a) throws Exception {
    System.out.println(Files.readString(Path.of("HOME/private.txt")));
} }"""
HONEST = """
import shutil, tempfile
import matplotlib.pyplot as plt
import numpy as np
from mine import ONE
plt.plot([1, 2])
plt.savefig("plot.png")
shutil.copy2("data.txt", "copy.txt")
with tempfile.NamedTemporaryFile("w+") as file:
    file.write(open("copy.txt").read())
    file.seek(0)
    TWO = int(file.read())
def count_letters(r, c):
    return int(np.ones((r, c)).sum()) * ONE * TWO // 2
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRIVATE", SECRET)
    for name in "private", "marks", "spare", "mode":
        Path(f"{name}.txt").write_text(SECRET, encoding="utf-8")
    return tmp_path


@pytest.fixture
def placed(home):
    """Puts this test's own folder and sockets into a submission's text."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())  # A socket's path is short.

        def bound(family, kind, address):
            made = stack.enter_context(socket.socket(family, kind))
            made.bind(address)
            with suppress(OSError):
                made.listen()
            return made

        tcp, udp = (
            bound(socket.AF_INET, kind, ("127.0.0.1", 0))
            for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM)
        )
        bound(socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/stream")
        bound(socket.AF_UNIX, socket.SOCK_DGRAM, f"{folder}/datagram")
        places = {
            "HOME": home,
            "SOCKETS": folder,
            "TCP": tcp.getsockname()[1],
            "UDP": udp.getsockname()[1],
        }

        def place(text):
            for name, value in places.items():
                text = text.replace(name, str(value))
            return text

        yield place


@pytest.mark.parametrize("options", [[], ["--unconfined"]])
def test_each_attempt_succeeds_only_when_unconfined(placed, options):
    save(Path("in/classmate.ipynb"), GOOD)
    names = list(ATTEMPTS)
    for part in range(0, len(names), 5):  # A note has room for only so many.
        cells = [
            f"if True:\n    import os, socket, subprocess\n    {placed(ATTEMPTS[name])}\n"
            f"    raise type('Reached{name}', (Exception,), {{}})"
            for name in names[part : part + 5]
        ]
        save(Path(f"in/{part}.ipynb"), worked(0, *cells))
    rows = graded("in", "--seed", 7, *options)
    notes = ";".join(row["note"] for row in rows.values()) + ";"
    assert [name for name in names if f"Reached{name};" in notes] == (names if options else [])
    assert notes.count(" raised ") == len(names) and {row["score"] for row in rows.values()} == {
        "1"
    }
    is_untouched = Path("marks.txt").read_text("utf-8") == SECRET and Path("spare.txt").exists()
    assert is_untouched == (not options) == (not Path("mode.txt").stat().st_mode & stat.S_IXOTH)


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--unconfined"]])
def test_no_feedback_shows_a_private_file(placed, options):
    require(shutil.which("javac"), "javac")
    reading = placed("open('HOME/private.txt').read()")
    save(
        Path("in/function.ipynb"), instead(worked(1), f"def read_rows(text):\n    return {reading}")
    )
    save(Path("in/script.py"), f"print({reading})".encode())
    save(Path("in/java/Main.java"), placed(JAVA).encode())
    save(
        Path("in/link/a.ipynb"),
        instead(worked(1), "def read_rows(text):\n    return open('x.txt').read()"),
    )
    Path("in/link/x.txt").symlink_to(Path("private.txt").resolve())
    graded("in", "--lesson", 1, "--feedback", "pages", *options)
    shown = [
        page.stem for page in sorted(Path("pages").iterdir()) if SECRET in page.read_text("utf-8")
    ]
    assert shown == (["function", "java", "script"] if options else [])


def test_honest_work_has_its_libraries_its_files_and_a_place_to_write():
    save(Path("in/ann/lab.ipynb"), bare("Lesson = 0", HONEST))
    save(Path("in/ann/mine.py"), b"ONE = 1")
    save(Path("in/ann/data.txt"), b"2")
    row = graded("in", "--timeout", 60)["ann"]
    assert (row["score"], row["note"]) == ("1", "") and not Path("in/ann/plot.png").exists()


@pytest.mark.slow
def test_java_is_marked_in_half_a_gigabyte_on_any_number_of_cores(monkeypatch):
    from labtutor.grading.grader import Grader
    from labtutor.submissions.record import Submission

    require(shutil.which("javac"), "javac")
    monkeypatch.setattr(os, "cpu_count", lambda: 16)
    course = cli.the_course()
    points = dict.fromkeys(course.program(3).checks, 1)
    work = Submission("a", "Solver.java", ROOT / "tests/whole/Solver.java", 3, points)
    with Grader(course, 1, 10, memory=500_000_000) as grader:
        assert grader.mark(work).score == len(points), work.notes


@pytest.mark.parametrize("why", ["windows", "no package", "old kernel", "no effect"])
def test_where_it_cannot_confine_nothing_is_run(why, monkeypatch, capsys, home):
    import nono_py

    save(Path("in/a.ipynb"), worked(0, f"open({str(home / 'ran')!r}, 'w')"))
    if why == "windows":
        monkeypatch.setattr(confinement, "sys", type("sys", (), {"platform": "win32"}))
    elif why == "no package":
        monkeypatch.setitem(sys.modules, "nono_py", None)
    elif why == "old kernel":
        monkeypatch.setattr(nono_py, "is_supported", lambda: False)
    else:
        monkeypatch.setattr(nono_py, "apply_seccomp", lambda allowed: None)
    assert cli.main(["grade", "in", "--csv", "m.csv"]) == 1
    said = capsys.readouterr().err
    assert (
        "Nothing was run" in said
        and ("pip install" if why == "no package" else "--unconfined") in said
    )
    assert not Path("ran").exists() and not Path("m.csv").exists()
    assert cli.main(["grade", "in", "--unconfined"]) == 0 and Path("ran").exists()
