"""What a student touches: `Lesson`, the feedback card, the stepper, progress and export."""
