"""For each lesson, a module of exercises and a file of texts, both named for its number."""
