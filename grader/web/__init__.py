"""The pages: a thin door to `course`. Rules and SQL live there."""
