"""Text and bytes in, puzzles and word lists out."""
