"""Why a verdict went against the code: the smallest case, the line, the cause and a repair."""
