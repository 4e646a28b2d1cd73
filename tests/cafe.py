"""The lesson that `labtutor new` writes, with model-written answers to it."""

import nbformat
from nbformat.v4 import new_code_cell, new_output

CARD = """class Card:
    def __init__(self):
        self.stamps = 0

    def stamp(self):
        self.stamps += 1
        return self.stamps

    def is_full(self):
        return self.stamps >= 3"""
TILL = """# Exercise: till
print("Number of cups")
cups = int(input())
if cups > 9:
    cups -= 1
print(f"To pay:{cups * 3}")"""
TOTAL = """def total(prices):
    sum = 0
    for price in prices:
        sum += price
    return sum if sum > 0 else 0"""
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501
RIGHT = {
    "takings": "takings = 56.0",
    "half_type": "half_type = ' Float'",
    "till": TILL,
    "total": TOTAL,
    "Card": CARD,
    "daily": "daily = sold @ [3, 4]",
    "chart": "plt.bar(range(3), daily)",
    "why_int": "It is <b>text</b> until then.",
}
WRONG = RIGHT | {
    "takings": "takings = '56'",
    "half_type": "half_type = 'int'",
    "till": TILL.replace("> 9", "> 10"),
    "total": TOTAL.replace("sum if sum > 0 else 0", "sum"),
    "Card": CARD.replace(">= 3", "> 3"),
    "daily": "daily = sold @ [4, 3]",
}


def answered(path, answers):
    """The handout, with each answer in the cell above its check."""
    notebook = nbformat.read(path, 4)
    for above, cell in zip(notebook.cells, notebook.cells[1:], strict=False):
        for name, source in answers.items():
            if cell.source == f'lesson.check("{name}")':
                above.source = source
                if name == "chart":
                    above.outputs = [new_output("display_data", {"image/png": DOT})]
    return notebook


def with_typing(notebook, *more):
    """For a kernel with no keyboard: 10 is typed whenever the notebook's own cells ask."""
    typist = "get_ipython().kernel.raw_input = lambda prompt='': '10'"
    notebook.cells = [new_code_cell(typist), *notebook.cells, *map(new_code_cell, more)]
    return notebook
