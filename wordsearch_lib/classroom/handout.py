"""The editions of the lessons: the worked one, the learner's, and nbgrader's source."""

import ast
import inspect
import re
import textwrap
from collections.abc import Collection, Mapping
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..course.material import SOLUTION, Course
from ..files.save import add_file
from ..files.shipped import PUZZLES, files_in
from ..grid import count
from .tables import number as number_text

BLANK = r"\1# Write your code here, in place of the next line.\n\1raise NotImplementedError"
KEPT = (
    "\nWarning: kept, but made with other options or edited since: {}. To replace one, delete it."
)
ADDED = "**Your turn.** Your instructor has added `{}`. {}"
# In nbgrader a test cell earns its points unless it raises.
TEST = "result = lesson.check({0})\ndisplay(result)\nassert result.passed, '{0} has not passed yet'"


def write_lab(folder: Path, course: Course, worked: bool) -> str:
    """The whole course, for one learner."""
    if worked:
        return write_files(folder, {path.name: path.read_bytes() for path in course.notebooks})
    return write_handout(folder, course, [], warns=False)


def write_handout(
    folder: Path,
    course: Course,
    lessons: Collection[int],
    solutions: bool = True,
    nbgrader: bool = False,
    warns: bool = True,
) -> str:
    """Add the notebooks and puzzles that `folder` lacks, and say what was done."""
    paths = [course.lessons[number].notebook for number in sorted({*(lessons or course.lessons)})]
    paths = paths if lessons or nbgrader else course.notebooks
    names, files = [path.name for path in paths], {}
    numbers = {unit.notebook: number for number, unit in course.lessons.items()}
    options = "" if solutions else ", solutions=False"
    options += ', course="course.toml"' if course.file else ""
    for path in paths:
        notebook = nbformat.read(path, as_version=4)
        if course.file and path in numbers:
            add_the_instructor_s(notebook, course, numbers[path])
            files["course.toml"] = course.file.read_bytes()
            modules = course.lessons[numbers[path]].modules
            files |= {name: (course.file.parent / name).read_bytes() for name in modules}
        notebook.cells = [
            c for c in notebook.cells if solutions or "solution" not in c.metadata.get("tags", [])
        ]
        for cell in notebook.cells:
            cell.source = re.sub(r"(= Lesson\(\d+)\)", rf"\1{options})", cell.source)
            # A link to a notebook that is not handed out becomes plain text.
            cell.source = re.sub(
                r"\[([^][]+)\]\((\w+\.ipynb)\)", lambda m: m[0 if m[2] in names else 1], cell.source
            )
        if nbgrader:
            files[path.name] = as_bytes(for_nbgrader(notebook, course.points(numbers[path])))
        else:
            files[path.name] = as_bytes(for_learners(notebook))
    said = write_files(folder, files)
    odd = [name for name, data in files.items() if warns and (folder / name).read_bytes() != data]
    return said + (KEPT.format(", ".join(odd)) if odd else "")


def add_the_instructor_s(notebook: nbformat.NotebookNode, course: Course, number: int) -> None:
    """Put the course file's terms under the opening text, and its exercises before the end."""
    unit, points, cells = course.lessons[number], course.points(number), notebook.cells
    dropped = ", ".join(f"`{name}`" for name in unit.exercises if name not in points)
    each = ", ".join(f"`{name}` {number_text(value)}" for name, value in points.items())
    terms = [
        f"**{plain(course.title)}**" if course.title else "",
        f"**Due:** {str(unit.due).removesuffix(':00')}" if unit.due else "",
        f"**Points:** {number_text(sum(points.values()))} in all: {each}",
        f"**Not marked:** {dropped}. Later functions may still call these." if dropped else "",
    ]
    added = []
    for name in unit.added:
        source = ast.parse(textwrap.dedent(inspect.getsource(unit.exercises[name].answer))).body[0]
        assert isinstance(source, ast.FunctionDef)
        said, parameters = ast.get_docstring(source), ", ".join(a.arg for a in source.args.args)
        body = "\n".join(map(ast.unparse, source.body[bool(said) :]))
        lines = [f'"""{said}"""'] if said else []
        code = "\n".join([*lines, "# BEGIN SOLUTION", body, "# END SOLUTION"])
        added += [
            new_markdown_cell(ADDED.format(name, plain(said or ""))),
            new_code_cell(f"def {name}({parameters}):\n{textwrap.indent(code, '    ')}"),
            new_code_cell(f"lesson.check({name})"),
        ]
    banner = new_markdown_cell("\n\n".join(filter(None, terms)))
    for i, cell in enumerate([banner, *added]):
        cell.id = f"course-{i}"
    # They go above the text that leads up to the lesson's script, or else to its progress.
    ends = (i for i, c in enumerate(cells) if re.match(r"lesson\.(export|progress)", c.source))
    end = next(ends, len(cells)) - 1
    notebook.cells = [cells[0], banner, *cells[1:end], *added, *cells[end:]]


def plain(text: str) -> str:
    """`text`, so that Markdown shows it as it is."""
    return re.sub(r"[\\`*_\[\]<>$&#|~]", lambda sign: f"&#{ord(sign[0])};", " ".join(text.split()))


def for_learners(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """A notebook without its answers, and with no output but the opening picture."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source, cell.execution_count = SOLUTION.sub(BLANK, cell.source), None
            kept = cell.outputs if "keep-output" in cell.metadata.get("tags", []) else []
            cell.outputs = [
                nbformat.v4.new_output("display_data", o.data, metadata=o.metadata) for o in kept
            ]
    return notebook


def as_bytes(notebook: nbformat.NotebookNode) -> bytes:
    """A notebook as its file."""
    return f"{nbformat.writes(notebook)}\n".encode()


def write_files(folder: Path, notebooks: dict[str, bytes]) -> str:
    """Add those of the notebooks and puzzles that `folder` lacks, and say what was done."""
    files = {folder / name: data for name, data in notebooks.items()}
    files |= {folder / "puzzles" / path.name: path.read_bytes() for path in files_in(PUZZLES)}
    added = sum(add_file(path, data) for path, data in files.items())
    kept = len(files) - added
    return f"{folder.resolve()}: added {count(added, 'file')}, kept {kept} already there."


def for_nbgrader(
    notebook: nbformat.NotebookNode, points: Mapping[str, float]
) -> nbformat.NotebookNode:
    """A worked notebook, with each answer a solution cell and each check a test."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        answer = re.match(r"def (\w+)(?=.*# BEGIN SOLUTION)", cell.source, re.S)
        test = re.fullmatch(r"lesson\.check\((\w+)\)", cell.source)
        if found := answer or test:
            cell.metadata.nbgrader = {
                "schema_version": 3,
                "grade_id": f"{found[1]}_check" if test else found[1],
                **{"solution": not test, "grade": bool(test), "locked": bool(test), "task": False},
                **({"points": points.get(test[1], 0)} if test else {}),
            }
            cell.source = TEST.format(test[1]) if test else cell.source
    return notebook
