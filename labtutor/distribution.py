"""What the tutor is told about the package that it comes in, which may bring a course."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

NAME = "labtutor"


@dataclass(frozen=True)
class Kit:
    """By default, the tutor alone."""

    command: str = NAME
    course: Path | None = None  # its own course file
    picture_text: str = "A picture from the lessons"  # for those who cannot see the opening one
    folders: Mapping[str, Path] = field(default_factory=dict)  # its own, by their names in a wheel

    @property
    def project(self) -> str:
        """Its name as pip knows it."""
        from importlib.metadata import entry_points

        scripts = entry_points(group="console_scripts", name=self.command)
        return next(each.dist.name for each in scripts if each.dist)

    @property
    def sources(self) -> dict[str, Path]:
        return {NAME: Path(__file__).parent, **self.folders}


TUTOR_ALONE = Kit()
