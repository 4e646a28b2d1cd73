"""Write the autograder's zip: two scripts, the kit's wheel, and the course as students have it."""

import io
import json
import re
import stat
import tempfile
import zipfile
from collections.abc import Collection
from importlib import metadata
from pathlib import Path

from ...course.course import Course
from ...files.save import replace_file
from ...handout.editions import edition
from ...handout.start_page import Kit
from ...site.wheels import pack
from .results import COURSE, SETTINGS

HERE = Path(__file__).resolve().parent
ZIP = "autograder.zip"
SCRIPTS = ("setup.sh", "run_autograder")
NOT_NEEDED = re.compile(r"jupyterlab\b|ipykernel\b|.*\bextra\b")  # among the kit's requirements
UNIX = 3  # the system whose permissions a zip's member has
MODE = (stat.S_IFREG | 0o755) << 16


def write_autograder(folder: Path, course: Course, kit: Kit, lessons: Collection[int]) -> str:
    """Write the zip for these lessons, or for all, and say what to do with it."""
    numbers = sorted(set(lessons or course.lessons))
    needs = [each for each in metadata.requires(kit.project) or [] if not NOT_NEEDED.match(each)]
    # Git may have given them Windows's line ends.
    files = {name: (HERE / name).read_bytes().replace(b"\r\n", b"\n") for name in SCRIPTS}
    files["requirements.txt"] = "\n".join(needs).encode()
    files[SETTINGS] = json.dumps({"lessons": numbers, "module": course.subject.module}).encode()
    if course.file:
        files |= {f"{COURSE}/{name}": data for name, data in edition(course, numbers).items()}
    if max(numbers) in course.with_programs:
        files["takes-java"] = b""
    with tempfile.TemporaryDirectory() as scratch:
        wheel = pack(kit.project, kit.sources, Path(scratch))
        files[wheel.name] = wheel.read_bytes()
    replace_file(folder / ZIP, zipped(files))
    points = sum(sum(course.points(number).values()) for number in numbers)
    return f"Upload {folder / ZIP} to Gradescope, and set the autograder's points to {points:g}."


def zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = UNIX
            member.external_attr = MODE
            archive.writestr(member, contents, zipfile.ZIP_DEFLATED)
    return data.getvalue()
