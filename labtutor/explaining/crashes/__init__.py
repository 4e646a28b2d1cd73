"""Explain an exception by the values in the frame that raised it. No learner's code is run."""
