"""Hold a learner's calls to a limit on memory, and let go of what a heavy one leaves behind."""

import sys
import traceback
from types import FrameType
from typing import Any

from .browser import memory_used

MAX_GROWTH = 100_000_000  # bytes
HEAVY = 10_000_000  # bytes of growth, past which a call is taken to be hoarding
MARGIN = 20_000_000  # bytes above the limit, so that slow growth is stopped between two lines
SMALL = 200  # bytes, of a value that is worth keeping for a message


class Memory:
    """The process's growth, `since` it held so many bytes or else since the first look."""

    def __init__(self, since: int = 0) -> None:
        self.since = since
        self.is_heavy = False
        self.earlier_limits: tuple[int, int] | None = None

    def is_spent(self) -> bool:
        used = memory_used()
        self.since = self.since or used
        growth = used - self.since
        if growth > HEAVY and not self.is_heavy:
            self.is_heavy = True
            self.put_ceiling(max(MAX_GROWTH - growth, 0) + MARGIN)
        return growth > MAX_GROWTH

    def put_ceiling(self, room: int) -> None:
        """One line can multiply a list many times over. Only Linux can be asked to refuse that."""
        if sys.platform == "linux":
            import psutil

            process = psutil.Process()
            soft, hard = process.rlimit(psutil.RLIMIT_DATA)
            ceiling = process.memory_info().data + room
            if soft == psutil.RLIM_INFINITY or ceiling < soft:
                self.earlier_limits = soft, hard
                process.rlimit(psutil.RLIMIT_DATA, (ceiling, hard))

    def lift_ceiling(self) -> None:
        if sys.platform == "linux" and self.earlier_limits:
            import psutil

            psutil.Process().rlimit(psutil.RLIMIT_DATA, self.earlier_limits)


def let_go(error: BaseException | None, variables: dict[FrameType, dict[str, Any]]) -> None:
    """Empty the frames that an error passed through, and keep only the small `variables`."""
    for own in variables.values():
        for name, value in list(own.items()):
            if not isinstance(value, int | float | str) or sys.getsizeof(value) > SMALL:
                del own[name]
    while error:
        traceback.clear_frames(error.__traceback__)
        for frame, _ in traceback.walk_tb(error.__traceback__):
            dict(frame.f_locals)  # Before Python 3.13, a frame has a copy until it is asked again.
        error = error.__context__
