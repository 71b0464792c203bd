"""Send a file that holds personal data."""

import os
from typing import IO

from flask import Response, send_file


def private_download(file: IO[bytes], name: str) -> Response:
    """The file is closed once it is sent."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    response = send_file(file, as_attachment=True, download_name=name, conditional=False, max_age=0)
    response.content_length = size
    response.headers["Cache-Control"] = "no-store"
    return response
