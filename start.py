"""Set the kit up in its own environment, then open the lessons or run the tests.

python start.py [FOLDER] [--worked]    open the lessons in JupyterLab
python start.py test                   run the tests
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def step(saying: str, command: "list[str | Path]", advice: str) -> None:
    """Run one step of the set-up, and end with `advice` if it fails."""
    print(saying, flush=True)
    if subprocess.run(command, cwd=ROOT).returncode != 0:
        sys.exit(f"\nThat did not work; the lines above say why. {advice} Then run this again.")


def install(target: str) -> None:
    """Install `target`, unless that was done here for this very pyproject.toml."""
    stamp = VENV / f"installed{target}.txt"
    wanted = f"{ROOT}\n{sys.version}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    # With no stamp of this place and Python, the environment is half made or has been moved.
    place = b"".join(wanted.splitlines(keepends=True)[:2])
    if not (PYTHON.exists() and any(s.read_bytes().startswith(place) for s in VENV.glob("*.txt"))):
        step(
            "Making a Python environment for the kit in .venv ...",
            [getattr(sys, "_base_executable", sys.executable), "-m", "venv", "--clear", VENV],
            "On Debian or Ubuntu, install the package python3-venv.",
        )
    step(
        "Installing the kit and JupyterLab. The first time, this takes a few minutes ...",
        [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target],
        "Check your internet connection and free disk space.",
    )
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is started by whatever Python is there)
        sys.exit("The kit needs Python 3.11 or later, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        install(".[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    install(".")
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    named_folder = any(not argument.startswith("-") for argument in own)
    command = [str(PYTHON), "-m", "wordsearch_lib", "lab", *arguments]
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
