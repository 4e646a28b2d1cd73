"""Search for a small change that mends a learner's function."""
