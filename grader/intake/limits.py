"""What a student may hand in, and what a class may add up to."""

MAX_UPLOAD_BYTES = 50 * 1024 * 1024  # any one script, notebook or student's zip
MAX_UNPACKED_BYTES = 100 * 1024 * 1024  # a submission's scripts, notebooks and zips together
MAX_OWN_ZIP_ENTRIES = 30_000  # enough for a virtual environment zipped by mistake
MAX_ZIP_DEPTH = 2  # a student's zip, and a zip inside it
MAX_CLASS_FILES = 200_000
MAX_ZIP_DIRECTORY_BYTES = 32 * 1024 * 1024
MAX_PATH_DEPTH = 40
MAX_METADATA_BYTES = 200 * 1024 * 1024  # Gradescope's list of submitters
