"""All that a course holds on one student: found, exported and erased."""
