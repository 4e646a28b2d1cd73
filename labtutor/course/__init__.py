"""A course's folder as a value, and what a notebook asks of it."""
