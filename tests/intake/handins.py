"""Build the files that students hand in."""

import io
import json
import zipfile

GINI = """import numpy as np

def gini(labels):
    if len(labels) == 0:
        return 0.0
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return 1 - np.sum(shares**2)
"""


def notebook(*cells, outputs=()):
    """A cell that starts with "md:" is text."""
    made = [
        {
            "cell_type": "markdown" if code.startswith("md:") else "code",
            "source": code.splitlines(keepends=True),
            "outputs": list(outputs),
        }
        for code in cells
    ]
    return json.dumps({"cells": made, "nbformat": 4}, indent=1).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()
