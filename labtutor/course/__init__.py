"""Load a course into a value, and read its notebooks."""
