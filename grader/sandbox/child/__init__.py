"""Code that runs in the fork server and its children. Students can read all of it."""
