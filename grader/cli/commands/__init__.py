"""One module per command, named after it, with a `command` in it."""
