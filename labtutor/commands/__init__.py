"""Whole jobs that a command line starts."""
