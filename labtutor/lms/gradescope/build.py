"""Write the autograder's zip: two scripts, the kit's wheel, and the course with its answers."""

import io
import json
import re
import secrets
import stat
import tempfile
import zipfile
from collections.abc import Collection
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from ...course.course import Course
from ...course.student_files import source_files
from ...distribution import Kit
from ...files.save import replace_file
from ...running.confinement import PACKAGES
from ...site.wheels import pack
from .results import COURSE, SETTINGS, Settings

HERE = Path(__file__).resolve().parent
ZIP = "{}-autograder.zip"  # beside the handout, and not in it: it has the answers and the secret
SECRET_BYTES = 16
SCRIPTS = ("setup.sh", "run_autograder")
NOT_NEEDED = re.compile(r"jupyterlab\b|ipykernel\b|.*\bextra\b")  # among the kit's requirements
UNIX = 3  # the system whose permissions a zip's member has
MODE = (stat.S_IFREG | 0o755) << 16


def write_autograder(
    folder: Path, course: Course, kit: Kit, lessons: Collection[int], is_confined: bool
) -> str:
    """Write the zip for these lessons, or for all, and say what to do with it."""
    numbers = sorted(set(lessons or course.lessons))
    needs = [each for each in metadata.requires(kit.project) or [] if not NOT_NEEDED.match(each)]
    # Git may have given them Windows's line ends.
    files = {name: (HERE / name).read_bytes().replace(b"\r\n", b"\n") for name in SCRIPTS}
    files["requirements.txt"] = "\n".join([*needs, *PACKAGES, *course.packages]).encode()
    path = folder.resolve().with_name(ZIP.format(folder.resolve().name))
    settings = Settings(numbers, course.subject.module, secret_for(path), is_confined)
    files[SETTINGS] = json.dumps(vars(settings)).encode()
    if course.file:
        files |= {f"{COURSE}/{name}": data for name, data in source_files(course, numbers).items()}
    if max(numbers) in course.with_programs:
        files["takes-java"] = b""
    with tempfile.TemporaryDirectory() as scratch:
        wheel = pack(kit.project, kit.sources, Path(scratch))
        files[wheel.name] = wheel.read_bytes()
    replace_file(path, zipped(files))
    points = sum(sum(course.points(number).values()) for number in numbers)
    return f"Upload {path} to Gradescope, and set its points to {points:g}. Keep it from students."


def secret_for(path: Path) -> str:
    """That of an earlier zip, so that a corrected autograder gives each student the same cases."""
    with (
        suppress(OSError, ValueError, LookupError, zipfile.BadZipFile),
        zipfile.ZipFile(path) as earlier,
    ):
        return str(json.loads(earlier.read(SETTINGS))["secret"])
    return secrets.token_hex(SECRET_BYTES)


def zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = UNIX
            member.external_attr = MODE
            archive.writestr(member, contents, zipfile.ZIP_DEFLATED)
    return data.getvalue()
