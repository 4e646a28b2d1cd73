"""Copy a learner's value, and tell whether it is still as it was."""

import copy
import pickle
from contextlib import suppress
from typing import Any


def copied(value: Any) -> Any:
    """A deep copy. For plain data, pickle makes one many times faster."""
    try:
        return pickle.loads(pickle.dumps(value))
    except (pickle.PickleError, AttributeError, TypeError):
        return copy.deepcopy(value)


def is_equal(old: Any, new: Any) -> bool:
    """Whether `==` says so. For an array it gives no plain answer."""
    with suppress(Exception):
        return (old == new) is True
    return False
