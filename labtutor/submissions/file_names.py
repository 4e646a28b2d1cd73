"""What a file's name tells: who handed it in to a course system, and whether it is work."""

import re
from dataclasses import dataclass
from functools import cache

from ..course.course import Course

DATA = r"(?!.*ipynb).*\.(txt|csv|md|xlsx|toml|class)"
HANDOUT_FILES = r"(.*/)?(README\.html|autograder\.zip(/.*)?)"
PASSED_OVER = re.compile(f"{DATA}|{HANDOUT_FILES}", re.I)
# What Moodle puts at the start of a name. The default group has no id.
MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_(file|onlinetext)(_|$)")
# What Canvas puts after a student's name, which may itself hold underscores and digits.
CANVAS = re.compile(r"_(?P<late>LATE_)?(?P<id>[1-9]\d*)_([1-9]\d*_|(?=(text|link)\.html$))")


@dataclass(frozen=True)
class Origin:
    """What a course system has put at the start of a name."""

    name: str  # of a student or a group
    id: str
    start: str  # all that it put there
    rest: str
    is_moodle: bool
    is_late: bool = False

    @property
    def plain_start(self) -> str:
        """The start, with no part of the name that Canvas would take for an id."""
        has_number = not self.is_moodle and any(map(str.isdecimal, self.name.split("_")))
        name = f"{self.name.replace('_', '')}x" if has_number else self.name
        return name + self.start.removeprefix(self.name)


def readings(name: str) -> list[Origin]:
    """Each way in which a course system may have made this name, the shortest first."""
    if found := MOODLE.match(name):
        return [Origin(found["name"], found["id"] or "", found[0], name[found.end() :], True)]
    underscores = (each.start() for each in re.finditer("_", name.split("/")[0]))
    places = (at for at in underscores if not name[:at].endswith("_LATE"))
    return [as_canvas(each) for at in places if (each := CANVAS.match(name, at))]


def as_canvas(found: re.Match[str]) -> Origin:
    name = found.string[: found.start()]
    rest = found.string[found.end() :]
    return Origin(name, found["id"], name + found[0], rest, False, bool(found["late"]))


@cache
def origin(name: str) -> Origin | None:
    """The likeliest reading of a name, with no roster to ask."""
    return next(iter(readings(name)), None)


def own_name(name: str) -> str:
    """A file's name as its student gave it."""
    found = origin(name)
    return re.sub(r"-\d+(?=\.\w+$)", "", found.rest) if found else name


def is_passed_over(name: str, course: Course) -> bool:
    """Whether a file is data, or is in a folder that the course itself hands out."""
    ours = {folder.name.lower() for folder in course.subject.folders}
    return bool(PASSED_OVER.fullmatch(name) or ours & {*name.lower().split("/")})


def is_notebook(name: str) -> bool:
    """Whether it is a notebook's name, even with a suffix that a browser has added."""
    return ".ipynb" in name.lower()
