"""The kinds of exercise. Each says how its work is found, observed, compared and shown."""
