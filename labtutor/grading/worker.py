"""The process in which a submission runs. Requests come in pickled, and replies go out as JSON."""

import json
import os
import pickle
from typing import Any, BinaryIO

from .observer import Observer


def private_copy(descriptor: int, mode: str) -> Any:
    """Take a standard stream for ourselves, and leave the submission an empty one."""
    stream = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    observer = Observer()
    own = os.getpid()
    while True:
        request = pickle.load(requests)
        try:
            method, *arguments = pickle.loads(request)
            reply = json.dumps({"value": getattr(observer, method)(*arguments)})
        except Exception as error:
            reply = json.dumps({"broken": f"{error}" or repr(error)})
        if os.getpid() != own:  # A cell has forked, and only one of the two may answer.
            return
        replies.write(reply.encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    try:
        serve(private_copy(0, "rb"), private_copy(1, "wb"))
    finally:
        os._exit(0)  # Threads that the notebook started would keep it alive.
