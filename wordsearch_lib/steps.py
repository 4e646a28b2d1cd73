"""The answers that later lessons import, so that being stuck in one never blocks the next."""

__all__ = ["add_border", "first_letters", "format_puzzle", "read_rows", "read_size"]


def read_size(text: str) -> tuple[int, int]:
    """The (rows, cols) at the start of text. Raises ValueError outside 1 to 20."""
    values = text.split()
    rows = int(values[0])
    cols = int(values[1])
    if rows < 1 or rows > 20 or cols < 1 or cols > 20:
        raise ValueError("the size must be from 1 to 20")
    return (rows, cols)


def read_rows(text: str) -> list[str]:
    """The rows of the puzzle in text, as a list of strings."""
    values = text.split()
    return values[2:]


def add_border(rows: list[str]) -> list[list[str]]:
    """The rows as a list of lists of letters, with "=" all round."""
    width = len(rows[0]) + 2
    puzzle = [["="] * width]
    for letters in rows:
        puzzle.append(list("=" + letters + "="))
    puzzle.append(["="] * width)
    return puzzle


def format_puzzle(puzzle: list[list[str]]) -> str:
    """The grid as one string: a space after every letter, a line end after every row."""
    text = ""
    for row in range(1, len(puzzle) - 1):
        for col in range(1, len(puzzle[row]) - 1):
            text = text + puzzle[row][col] + " "
        text = text + "\n"
    return text


def first_letters(puzzle: list[list[str]], word: str) -> list[tuple[int, int]]:
    """The cells that hold the first letter of word, row by row."""
    cells = []
    for row in range(1, len(puzzle) - 1):
        for col in range(1, len(puzzle[row]) - 1):
            if puzzle[row][col] == word[0]:
                cells.append((row, col))
    return cells
