"""The process in which a submission runs. Requests come in pickled, and replies go out as JSON."""

import gc
import json
import os
import pickle
from contextlib import suppress
from typing import Any

RARELY = 100_000  # new objects between two collections. Most of a short run goes in importing.


def private_copy(descriptor: int, mode: str) -> Any:
    """Take a standard stream for ourselves, and leave the submission an empty one."""
    stream = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream


class Channel:
    """The worker's end of its connection to the grader."""

    def __init__(self) -> None:
        self.requests = private_copy(0, "rb")
        self.replies = private_copy(1, "wb")
        self.process = os.getpid()

    def send(self, line: str) -> None:
        if os.getpid() != self.process:  # A cell has forked, and only one of the two may answer.
            os._exit(0)
        self.replies.write(line.encode() + b"\n")
        self.replies.flush()

    def ask(self, call: list[str]) -> Any:
        """The grader's answer to a call of a helper."""
        self.send(json.dumps({"call": call}))
        return pickle.loads(pickle.load(self.requests))

    def serve(self) -> None:
        gc.set_threshold(RARELY)
        from .observer import Observer

        observer = Observer(self.ask)
        while True:
            request = pickle.load(self.requests)
            try:
                method, *arguments = pickle.loads(request)
                reply = json.dumps({"value": getattr(observer, method)(*arguments)})
            except Exception as error:
                reply = json.dumps({"broken": f"{error}" or repr(error)})
            self.send(reply)


if __name__ == "__main__":
    with suppress(OSError):
        # Landlock forgets that a process may read its own entry, unless that is kept open.
        os.open("/proc/self", os.O_RDONLY)
    try:
        Channel().serve()
    finally:
        os._exit(0)  # Threads that the notebook started would keep it alive.
