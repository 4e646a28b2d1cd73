"""Set the kit up in its own environment, then open the lessons or run the tests.

python start.py [FOLDER] [--worked]    open the lessons in JupyterLab
python start.py my-work.zip            carry on from the site's download
python start.py site FOLDER ...        build the lab as a static site
python start.py grade DOWNLOAD ...     mark what a class has handed in
python start.py test                   run the tests
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PARTS = ("labtutor", "wordsearch_lib", "notebooks", "puzzles")
MAX_ROOT = 97  # what the environment's longest path leaves of Windows's 260 characters
TOO_DEEP = (
    f"Windows limits the length of a path, and this folder's has over {MAX_ROOT} characters. "
    "Move the folder nearer to the top of its drive."
)


def step(saying: str, command: "list[str | Path]", advice: str) -> None:
    """Run one step of the set-up, and end with `advice` if it fails."""
    print(saying, flush=True)
    if subprocess.run(command, cwd=ROOT).returncode != 0:
        sys.exit(f"\nThat did not work; the lines above say why. {advice} Then run this again.")


def install(*target: str) -> None:
    """Install `target`, unless that was done here for these very files."""
    if os.pathsep in str(ROOT):
        sys.exit(
            f'Python cannot work in {ROOT}, whose name has a "{os.pathsep}". Rename that folder.'
        )
    stamp, place = VENV / "installed.txt", f"{ROOT}\n{sys.version}\n".encode()
    copied = (
        [] if "-e" in target else [p for part in PARTS for p in sorted((ROOT / part).rglob("*"))]
    )
    files = [path for path in [ROOT / "pyproject.toml", *copied] if path.suffix != ".pyc"]
    contents = b"".join(path.read_bytes() for path in files if path.is_file())
    wanted = place + f"{target} {hashlib.sha256(contents).hexdigest()}".encode()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    is_deep = os.name == "nt" and len(str(ROOT)) > MAX_ROOT
    # With no stamp of this place and Python, the environment is half made or has been moved.
    if not (PYTHON.exists() and any(s.read_bytes().startswith(place) for s in VENV.glob("*.txt"))):
        step(
            "Making a Python environment for the kit in .venv ...",
            [getattr(sys, "_base_executable", sys.executable), "-m", "venv", "--clear", VENV],
            TOO_DEEP if is_deep else "On Debian or Ubuntu, install the package python3-venv.",
        )
    step(
        "Installing the kit and JupyterLab. The first time, this takes a few minutes ...",
        [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *target],
        TOO_DEEP if is_deep else "Check your internet connection and free disk space.",
    )
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is started by whatever Python is there)
        sys.exit("The kit needs Python 3.11 or later, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        install("-e", ".[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    # With no other name after it, such a word is a learner's folder.
    if own[:1] in (["site"], ["grade"]) and any(not each.startswith("-") for each in own[1:]):
        install(f".[{own[0]}]")
        return subprocess.call([PYTHON, "-m", "wordsearch_lib", *arguments])
    # A copy, since an editable install rests on a .pth file. Python skips that in iCloud, and
    # before 3.12.4 misreads it on Windows if the path has an accent.
    install(".")
    downloads = [each for each in own if each.lower().endswith(".zip") and not Path(each).is_dir()]
    named_folder = any(not each.startswith("-") and each not in downloads for each in own)
    passed = [str(Path(each).resolve()) if each in downloads else each for each in arguments]
    command = [str(PYTHON), "-m", "wordsearch_lib", "lab", *passed]
    lab = subprocess.Popen(command, cwd=None if named_folder else ROOT)
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:  # JupyterLab gets the Ctrl-C too, and asks before it stops.
            continue


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to carry on.")
