"""One module for each feature, with a `blueprint`. See `grader.web.features`."""
