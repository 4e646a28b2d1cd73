"""Hand the lessons out, open them, and grade them."""
