"""Tell which rows of two tables stand for the same thing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

Thing = TypeVar("Thing")


def pair_up(
    new: Mapping[int, Thing],
    known: Mapping[str, Thing],
    keys: Iterable[Callable[[Thing], Hashable]],
) -> dict[int, str]:
    """For each new thing, the id of the known thing that it is.

    The surest key comes first. A key that is None, or that several known things share, pairs none.
    """
    pairs: dict[int, str] = {}
    for key in keys:
        taken = set(pairs.values())
        if len(pairs) == len(new):
            break
        free = defaultdict(list)
        for id in known.keys() - taken:
            free[key(known[id])].append(id)
        free.pop(None, None)
        for place in sorted(new.keys() - pairs.keys()):
            if len(alike := free[key(new[place])]) == 1:
                pairs[place] = alike.pop()
    return pairs
