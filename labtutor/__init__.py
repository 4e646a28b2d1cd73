"""A tutor for any subject: it runs a learner's code, checks it, gives hints, and grades."""
