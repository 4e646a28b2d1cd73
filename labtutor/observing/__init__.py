"""Test cases, and what a learner's code did on each, as plain data."""
