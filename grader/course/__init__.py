"""The database, enrolment, deadlines, the grading queue and marks. Nothing here knows of HTTP."""
