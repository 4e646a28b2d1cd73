"""Observations in, a verdict out. Marks come from here alone."""
