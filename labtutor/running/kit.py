"""Tell the learner's code from the kit's, Python's and the libraries'."""

import inspect
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from types import CodeType

TUTOR = Path(__file__).resolve().parent.parent
BUILT = "<answers>"  # the module of a function that was built from a notebook's cell
STANDARD = str(Path(inspect.__file__).parent)  # It may be a zip, of which sysconfig knows nothing.
INSTALLED = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
# Where Python is installed at the root, as in a browser, sysconfig doubles the first slash.
PYTHON_FOLDERS = ("<frozen", STANDARD, *(path.replace("//", "/") for path in INSTALLED))

# A trace function is told only a file's name, so this is the whole process's, as sys.path is.
ROOTS = {str(TUTOR)}


def add_to_kit(paths: Iterable[Path]) -> None:
    """Count these files and folders as the kit's. Loading a course adds its own."""
    ROOTS.update(map(str, paths))


def is_in_kit(filename: str) -> bool:
    """Whether a file is the tutor's, a subject's or a course's."""
    return filename.startswith(tuple(ROOTS))


def is_learner_code(code: CodeType) -> bool:
    """Whether `code` is a learner's own."""
    return not code.co_filename.startswith(PYTHON_FOLDERS) and not is_in_kit(code.co_filename)


def is_the_tutors(code: CodeType) -> bool:
    """An answer from a notebook is placed in the tutor's folder too, but is in no file."""
    return code.co_filename.startswith(str(TUTOR)) and code.co_filename.endswith(".py")


def is_of_the_course(code: CodeType) -> bool:
    """Whether it is a learner's or an answer's, or any function of the course's that they call."""
    return (is_learner_code(code) or is_in_kit(code.co_filename)) and not is_the_tutors(code)
