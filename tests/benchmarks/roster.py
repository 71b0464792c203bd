"""Import a large roster through the pages: python -m tests.benchmarks.roster [ROWS]"""

import html
import io
import re
import sys
import tempfile
import time
from pathlib import Path

from grader.course.service import Service
from grader.course.workers import Workers
from grader.web.app import create_app
from tests.course.world import World
from tests.web.helpers import Client

PEOPLE = "/c/ml/people"


def roster(rows, section):
    lines = (f'"Núñez {n}, Zoë",student{n}@example.edu,{n:07},{section}\n' for n in range(rows))
    return io.BytesIO(f"name,email,id,section\n{''.join(lines)}".encode()), "roster.csv"


def timed(what, send, url, **fields):
    wall, cpu = time.perf_counter(), time.process_time()
    response = send(url, **fields)
    assert response.status_code < 400, response.status
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{what:<34}{wall * 1000:7.0f} ms wall{cpu * 1000:7.0f} ms CPU")
    return response


def main(rows):
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        app = create_app(service, Workers(service))
        app.test_client_class = Client
        client = app.test_client().sign_in_as(World(service).instructor.user)

        def load(what, file, **options):
            page = timed(f"preview, {what}", client.send, f"{PEOPLE}/import", file=file, **options)
            carried = html.unescape(re.search(r'name="roster" value="(.*?)"', page.text)[1])
            timed(
                f"import, {what}", client.send, f"{PEOPLE}/import/apply", roster=carried, **options
            )

        load(f"{rows:,} new", roster(rows, "A"))
        load("the same again", roster(rows, "A"))
        load("every section changed", roster(rows, "B"))
        client.get(PEOPLE)
        timed("People", client.get, PEOPLE)
        timed("People, searched", client.get, f"{PEOPLE}?search=núñez+59")
        timed("all invitations", client.send, f"{PEOPLE}/invitations")
        load("half dropped", roster(rows // 2, "B"), sync="on")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 6000)
