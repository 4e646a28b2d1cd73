"""The autograder's zip, unpacked and run as Gradescope would. The submissions are model-written."""

import json
import os
import shutil
import subprocess
import threading
import time
import zipfile
from pathlib import Path

import psutil
import pytest
from kit import ROOT
from programs import learner
from submitted import FLIPPED, instead, save, worked

from labtutor.lms.gradescope import results
from wordsearch_lib import cli
from wordsearch_lib.course import Lesson

LISTS = ROOT / "examples" / "lists"
ALLOWED = 768_000_000  # bytes


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def unpack(*options):
    assert cli.main(["handout", "out", "--gradescope", *options]) == 0
    shutil.rmtree("root/source", ignore_errors=True)
    with zipfile.ZipFile("out-autograder.zip") as archive:
        for member in archive.infolist():
            Path(archive.extract(member, "root/source")).chmod(member.external_attr >> 16)
    shutil.rmtree("out")


def hand_in(files):
    shutil.rmtree("root/submission", ignore_errors=True)
    Path("root/submission").mkdir()
    for name, contents in files.items():
        save(Path("root/submission", name), contents)


def outcome():
    record = json.loads(Path("root/results/results.json").read_bytes())
    assert record["score"] == pytest.approx(sum(test["score"] for test in record["tests"]), 1e-3)
    return record, {test["name"]: test for test in record["tests"]}


def marked(files):
    hand_in(files)
    results.main(Path("root").resolve())
    return outcome()


def test_each_exercise_is_a_test_with_its_card_and_no_solution():
    unpack("--lessons", "3")
    record, tests = marked({"lab.ipynb": instead(worked(3), FLIPPED), "2.ipynb": worked(2)})
    assert (record["score"], len(tests)) == (4, 5) and "2.ipynb is lesson 2" in record["output"]
    failed = tests["direction_name"]
    assert (failed["status"], failed["score"], failed["max_score"]) == ("failed", 0, 1)
    assert failed["output"] == Lesson(3).check(learner(3, FLIPPED)["direction_name"])._repr_html_()
    assert "This passes" not in str(record)

    record, tests = marked({"essay.pdf": b"%PDF"})
    assert record["score"] == 0 and "essay.pdf" in record["output"]
    assert "no notebook for lesson 3" in tests["main"]["output"]
    assert marked({})[0]["score"] == 0


@pytest.mark.slow
def test_a_programs_checks_share_the_lessons_points():
    unpack("--lessons", "3")
    Lesson(3).export(learner(3)["main"])
    script = Path("solver.py").read_bytes().replace(b"print(line)", b"print(line, '')")
    record, tests = marked({"solver.py": script})
    assert record["score"] == pytest.approx(5 * 13 / 14, 1e-3) and len(tests) == 14
    assert "wrong format" in tests["square grids"]["output"]


def test_the_seed_is_secret_and_steady_for_one_student():
    def seed(student):
        users = json.dumps({"users": [{"id": student, "email": "a@example.org"}]})
        Path("root/submission_metadata.json").write_text(users, encoding="utf-8")
        secret = json.loads(Path("root/source/settings.json").read_bytes())["secret"]
        return results.seed_for(Path("root"), secret)

    unpack("--lessons", "0")
    first = seed(1)
    assert seed(1) == first != seed(2)
    unpack("--lessons", "0")
    assert seed(1) == first
    Path("out-autograder.zip").unlink()
    unpack("--lessons", "0")
    assert seed(1) != first


@pytest.mark.parametrize("options", [[], ["--unconfined"]])
def test_the_work_cannot_read_the_autograder_or_write_its_results(options):
    unpack("--lessons", "0", *options)
    root = Path("root").resolve().as_posix()
    attempts = f"open('{root}/source/settings.json')", f"open('{root}/results.json', 'w')"
    record, _ = marked({"a.ipynb": worked(0, *attempts)})
    assert record["output"].count("raised PermissionError") == (0 if options else 2)


def test_when_the_time_runs_out_it_says_so(monkeypatch):
    unpack("--lessons", "0")
    monkeypatch.setattr(results, "SECONDS", 0)
    assert "the time ran out" in marked({"a.ipynb": worked(0)})[1]["count_letters"]["output"]


def peak_of(command, env):
    """The most memory that a command and its children held, on one core."""
    process = psutil.Popen(command, cwd="root", env=env)
    if hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[:1])
    waiter = threading.Thread(target=process.wait)
    waiter.start()
    peak = 0
    while waiter.is_alive():
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        except psutil.Error:
            continue
        time.sleep(0.01)
    return peak


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs the scripts on Linux")
def test_the_two_scripts_install_the_kit_and_mark_inside_the_limits():
    unpack("--course", str(LISTS / "course.toml"))
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env["AUTOGRADER_ROOT"] = str(Path("root").resolve())
    subprocess.run(["bash", "source/setup.sh"], cwd="root", env=env, check=True)
    command = [str(Path(shutil.copy("root/source/run_autograder", "root")).resolve())]

    hand_in({"mine.ipynb": (LISTS / "01_reading_a_list.ipynb").read_bytes()})
    assert peak_of(command, env) < ALLOWED
    record, tests = outcome()
    assert record["score"] == 10 and sum(test["max_score"] for test in tests.values()) == 14
    assert "no notebook for lesson 2" in tests["Lesson 2: replace_all"]["output"]

    unpack("--lessons", "3")
    hoard = "hoard = []\nwhile True:\n    hoard.append(b'x' * 10**6)"
    hand_in({"lab.ipynb": instead(worked(3, hoard, "while True: pass"), FLIPPED)})
    assert peak_of(command, env) < ALLOWED
    record, tests = outcome()
    assert record["score"] == 4 and "GB of memory" in record["output"]
    assert "north and south flipped" in tests["direction_name"]["output"]
