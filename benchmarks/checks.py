"""Each lesson's slowest check, beside drawing one picture of the assignment's puzzle."""

from functools import partial

from timing import medians

from wordsearch_lib import find, read_puzzle, steps
from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Lesson, puzzle_file
from wordsearch_lib.show import draw

grid = read_puzzle(puzzle_file("thanksgiving.txt")).grid


def one_picture():
    return draw(grid, find(grid, "pie"))._repr_png_()


def feedback(lesson, function, name):
    return lesson.check(function, name)._repr_html_()


def report(label, jobs):
    *times, peer = medians(3, *jobs, one_picture)
    print(f"| {label} | {max(times):.0f} ms | {max(times) / peer:.1f} |")


def endless(puzzle, word):
    while puzzle[1][1] != word:
        word = word.lower()


print("| Slowest check, with its feedback | Time | In pictures |")
right, wrong = [], []
for number, unit in the_course().lessons.items():
    lesson, names = Lesson(number), dict(vars(steps))
    for name, exercise in unit.exercises.items():
        if not exercise.kind.is_called:
            continue
        exec(lesson.solution(name), names)
        assert lesson.check(names[name], name).passed
        right.append(partial(feedback, lesson, names[name], name))
        if known := [mistake.like for mistake in exercise.mistakes if mistake.like]:
            wrong += [partial(feedback, lesson, each, name) for each in known[::8]]
report(f"{len(right)} worked answers", right)
report(f"{len(wrong)} wrong programs", wrong)
report("An endless loop", [partial(feedback, Lesson(3), endless, "find_word")])
