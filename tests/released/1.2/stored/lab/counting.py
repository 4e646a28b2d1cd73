from wordsearch_lib import Grid
from wordsearch_lib.course import Exercise, Mistake


def count_letter(puzzle, letter):
    return sum(row.count(letter) for row in puzzle)


def cases(rng):
    for width in [1, 4, 3, 20] * 4:
        rows = ["".join(rng.choices("ab", k=width)) for _ in range(3)]
        yield Grid(rows).bordered(), "a"


def once_a_row(puzzle, letter):
    return sum(letter in row for row in puzzle)


slip = Mistake("once a row", "A row may hold the letter twice.", like=once_a_row)
EXERCISES = [Exercise(count_letter, cases, ["Visit every cell."], [slip])]
