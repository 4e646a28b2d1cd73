"""The course: what the lessons use, and their editions."""

from ..files.shipped import puzzle_file, scratch_file

__all__ = ["puzzle_file", "scratch_file"]
