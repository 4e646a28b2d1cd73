"""Explain code that does not parse, by the likeliest small edits after which it does."""
