import importlib.util
import re
import shutil
import subprocess
import tomllib
from unittest.mock import Mock

import pytest
from kit import ROOT


def test_the_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = (ROOT / "environment.yml").read_text(encoding="utf-8").split("dependencies:")[1]
    conda = re.findall(r"^  - (\S+)$", text.replace("matplotlib-base", "matplotlib"), re.M)
    for_every_python = [each for each in project["dependencies"] if "python_version" not in each]
    assert conda == [*for_every_python, "pip", "pip:"]
    assert int(re.search(r"- python=3\.(\d+)", text)[1]) >= int(project["requires-python"][4:])


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start.py in a folder of its own, with pip and venv replaced by a record of their calls."""
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls, module.failing = [], None

    def run(command, cwd):
        module.calls.append(command[2])
        module.last = command
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()
        return subprocess.CompletedProcess(command, int(command[2] == module.failing))

    monkeypatch.setattr(subprocess, "run", run)
    return module


def test_the_second_start_installs_nothing_until_the_dependencies_change(start):
    start.install(".")
    start.install(".")
    assert start.calls == ["venv", "pip"]
    (start.ROOT / "pyproject.toml").write_text("changed", encoding="utf-8")
    start.install(".")
    assert start.calls == ["venv", "pip", "pip"]


def test_a_student_gets_a_copy_of_the_kit_which_follows_its_files(start, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", lambda *args, **options: Mock(wait=lambda: 0))
    (start.ROOT / "wordsearch_lib").mkdir()
    for text in "one", "one", "two":
        (start.ROOT / "wordsearch_lib" / "grid.py").write_text(text, encoding="utf-8")
        start.main([])
    assert start.calls == ["venv", "pip", "pip"] and "-e" not in start.last


def test_site_is_a_command_before_a_folder_and_otherwise_names_one(start, monkeypatch):
    launch = Mock(return_value=Mock(wait=lambda: 0))
    monkeypatch.setattr(subprocess, "call", launch)
    monkeypatch.setattr(subprocess, "Popen", launch)
    start.main(["site", "--worked", "public"])
    assert start.last[-1] == ".[site]"
    assert launch.call_args.args[0][3:] == ["site", "--worked", "public"]
    start.main(["site", "--worked"])
    assert launch.call_args.args[0][3:] == ["lab", "site", "--worked"]


def test_a_folder_that_python_cannot_work_in_is_named(start, monkeypatch):
    start.failing, start.os, start.MAX_ROOT = "pip", Mock(pathsep=";"), 5
    start.os.name = "nt"
    with pytest.raises(SystemExit, match="Windows limits the length of a path"):
        start.install(".")
    start.ROOT, start.os.pathsep = start.ROOT / "CS:162", ":"
    with pytest.raises(SystemExit, match='whose name has a ":"'):
        start.install(".")


def test_a_failed_install_says_so_and_a_rerun_recovers(start):
    start.failing = "pip"
    with pytest.raises(SystemExit, match="internet connection"):
        start.install(".")
    start.failing = None
    start.install(".")
    assert start.calls == ["venv", "pip", "venv", "pip"]
