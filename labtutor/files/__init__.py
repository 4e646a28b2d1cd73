"""Read, save and lend files."""
