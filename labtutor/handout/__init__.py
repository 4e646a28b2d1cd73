"""What goes out to the class: the editions of a course, and the checks made on it first."""
