"""Make a puzzle from a list of words."""
