"""Find the answers whose results hang on the order of a set, which differs from run to run."""

import json
import os
import subprocess
import sys
from pathlib import Path

from ..course.course import Course
from ..course.course_file import read_course
from ..observing.plain import Table
from ..observing.secret import Secret

HASH_SEEDS = ("1", "2")


def in_order(value: object) -> object:
    """A result that is written the same on every run, if it is the same."""
    if isinstance(value, Secret | Table):
        return vars(value)
    if isinstance(value, set | frozenset | dict):
        parts = value.items() if isinstance(value, dict) else value
        return sorted(repr(in_order(each)) for each in parts)
    return list(map(in_order, value)) if isinstance(value, list | tuple) else value


def results_of(course: Course, lesson: int) -> dict[str, dict[str, str]]:
    """For each added exercise, the answer's result on each case."""
    unit = course.lessons[lesson]
    return {
        name: {
            repr(in_order(case.values)): repr(in_order(exercise.expected(case)))
            for case in exercise.all_cases(0)
        }
        for name, exercise in unit.exercises.items()
        if name in unit.custom_exercises and not (exercise.accepts or exercise.any_order)
    }


def nondeterministic(course: Course, lesson: int) -> list[str]:
    """The exercises that give other results in another Python process."""
    assert course.file
    command = [sys.executable, "-P", "-m", __name__, str(course.kit or ""), str(course.file)]
    runs = [
        subprocess.run(
            [*command, str(lesson)],
            cwd=course.file.parent,
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        for seed in HASH_SEEDS
    ]
    first, second = (json.loads(run.stdout.splitlines()[-1]) for run in runs)
    return [
        name
        for name, results in first.items()
        if any(second[name].get(case, result) != result for case, result in results.items())
    ]


if __name__ == "__main__":
    kit, file, number = sys.argv[1:]
    read = read_course(Path(kit) if kit else None, file, [int(number)])
    print(f"\n{json.dumps(results_of(read, int(number)))}")
