"""Run source as a notebook does, so that a check can find its lines."""

import linecache
from itertools import count

CELLS = count()


def run_cell(source, names):
    name = f"<benchmark cell {next(CELLS)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    exec(compile(source, name, "exec"), names)
    return names
