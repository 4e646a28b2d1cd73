"""Give each run of a submission a fresh copy of its files, and nothing of the instructor's."""

import compileall
import os
import secrets
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from ..course.course import Course
from ..running.confinement import Confinement, cannot_confine
from ..running.host import Host
from ..running.kit import TUTOR
from ..running.programs import PYTHON, ran

SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
TEMPORARY = ("TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR")
GIVEN = "given"  # the folder that a submission can only read
COURSE = "course"  # in that: the course as students have it
SILENT = 2
PROBE_SECONDS = 60
PROBE = "import labtutor.running.host, sys; print('started', flush=True); open(sys.argv[1])"
# The folder round a package may be the instructor's own, so Python is not to look in it.
REDIRECT = """import importlib.util, sys
spec = importlib.util.spec_from_file_location(__name__, {!r})
sys.modules[__name__] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


class Hosts:
    """Makes the hosts of one grading run. Closing it ends any process that they have left."""

    def __init__(self, course: Course, is_confined: bool, memory: int, cancelled: Event) -> None:
        self.subject = course.subject
        self.memory = memory
        self.cancelled = cancelled
        self.packages = [TUTOR, *(each for each in self.subject.code if each.is_dir())]
        for package in self.packages:  # A confined worker cannot keep what it compiles.
            compileall.compile_dir(package, quiet=SILENT)
        published = [
            *self.packages,
            *self.subject.folders,
            *([course.kit.parent] if course.kit else []),
        ]
        self.confinement = Confinement(published) if is_confined else None
        self.mark = f"LABTUTOR_{secrets.token_hex(8).upper()}"
        if is_confined:
            self.try_confinement()
        self.reaper = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.reaper", self.mark],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # What kills the grader's process group must spare it.
        )

    def try_confinement(self) -> None:
        """A confined Python must start, and must then fail to read a file of ours."""
        with self.host({}, {}) as host, tempfile.NamedTemporaryFile() as private:
            try:
                did = ran([*PYTHON, "-c", PROBE, private.name], "", host, PROBE_SECONDS)
            except (subprocess.SubprocessError, OSError) as error:
                raise cannot_confine(str(error)) from None
        if "started" not in did.output:
            raise cannot_confine(f"a confined Python did not start ({did.errors.strip()})")
        if "PermissionError" not in did.errors:
            raise cannot_confine("a confined Python could still read other files")

    @contextmanager
    def host(self, files: Mapping[str, bytes], course: Mapping[str, bytes]) -> Iterator[Host]:
        """A folder with the subject's files and these, and a `course` that can only be read."""
        with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as name:
            root = Path(name).resolve()
            home = root / "home"
            temporary = root / "temporary"
            given = root / GIVEN
            home.mkdir()
            temporary.mkdir()
            for folder in self.subject.folders:
                shutil.copytree(folder, home / folder.name, copy_function=shutil.copyfile)
            write_all(home, files)
            write_all(given / COURSE, course)
            redirects = {f"{each.name}/__init__.py": redirect_to(each) for each in self.packages}
            write_all(given, redirects)
            yield Host(
                home,
                self.environment(temporary, given),
                temporary,
                self.memory,
                cores=1,  # The grader's own jobs use the others.
                confine=self.confinement.to([home, temporary], [given])
                if self.confinement
                else None,
                cancelled=self.cancelled,
            )
            if not shutil.disk_usage(root).free:
                raise ChildProcessError("it could not write to the disk")

    def environment(self, temporary: Path, given: Path) -> dict[str, str]:
        own = SETTINGS | dict.fromkeys(TEMPORARY, str(temporary)) | {self.mark: "1"}
        if not self.confinement:
            paths = filter(None, [str(given), os.environ.get("PYTHONPATH")])
            return os.environ | own | {"PYTHONPATH": os.pathsep.join(paths)}
        programs = filter(None, [sys.executable, shutil.which("javac"), shutil.which("java")])
        path = [*(str(Path(each).parent) for each in programs), os.defpath]
        return own | {
            "HOME": str(temporary),
            "LANG": "C.UTF-8",
            "PATH": os.pathsep.join(path),
            "PYTHONPATH": str(given),
            "PYTHONUSERBASE": site.getuserbase(),  # Else Python would run what is put below HOME.
        }

    def close(self) -> None:
        self.reaper.communicate()


def course_in(host: Host) -> Path:
    """The folder of the course that a host was given."""
    return host.folder.parent / GIVEN / COURSE


def redirect_to(package: Path) -> bytes:
    return REDIRECT.format(str(package / "__init__.py")).encode()


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
