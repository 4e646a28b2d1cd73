"""Run a learner's function under limits, and say what it did."""
