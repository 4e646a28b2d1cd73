"""Mark one submission, whose code runs in a worker process."""
