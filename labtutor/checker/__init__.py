"""An exercise and a learner's function in, a plain record out. It knows no lesson or widget."""
