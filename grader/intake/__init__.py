"""Turn scripts, notebooks, folders and LMS archives into submissions.

`files.read_upload` reads one student's file, and `collect.collect` a whole class. Nothing here
parses Python or writes to disk.
"""
