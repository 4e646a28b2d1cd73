"""What comes back from the class, and whose it is."""
