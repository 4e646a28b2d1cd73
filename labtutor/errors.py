"""The one error that a user is meant to see, and those that are a computer's fault."""

import errno

MACHINE = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO, errno.EMFILE}


class InputError(ValueError):
    """A lesson, course, submission or option that cannot be used. The message says why."""

    def _render_traceback_(self) -> list[str]:
        return [f"InputError: {self}"]  # A notebook shows this, and none of the kit's frames.
