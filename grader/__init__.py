"""A quiz and auto-grader service for machine-learning courses."""
