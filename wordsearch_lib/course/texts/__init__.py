"""The course's advice, hints and questions."""

import tomllib
from pathlib import Path
from typing import Any


def texts(name: str) -> dict[str, Any]:
    """The contents of one of the files here."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
