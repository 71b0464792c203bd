"""Break the service under load, then check that nothing which it acknowledged was lost.

Run as `python -m tests.benchmarks.faults [--kills N]`. It exits 1 if anything is amiss.
"""

import argparse
import asyncio
import itertools
import json
import random
import resource
import sqlite3
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path

from markupsafe import escape
from sqlalchemy import select

from grader.course.database import BUSY_SECONDS
from grader.course.models.submissions import State, StoredGrading, Submission
from grader.course.service import SQLITE_FILE, Service
from grader.judge.grading import grade
from tests.benchmarks.crowd import Crowd, Site
from tests.course.world import World, napping
from tests.processes import eventually, is_gone

STUDENTS = 300


def kill_process(site, rng):
    _kill_and_await_another(site, rng.choice(site.servers()))


def kill_fork_server(site, rng):
    _kill_and_await_another(site, rng.choice(site.fork_servers()))


def _kill_and_await_another(site, pid):
    site.kill(pid)
    eventually(lambda: is_gone(pid) and site.is_whole())


def kill_service(site, rng):
    pids = site.all_pids()
    site.kill(*pids)
    site.process.wait()
    eventually(lambda: all(map(is_gone, pids)))
    _restart(site)


def stop_service(site, rng):
    pids = site.all_pids()
    assert site.stop() == 0
    assert all(map(is_gone, pids))
    _restart(site)


def _restart(site):
    def port_is_free():  # a process is gone a moment before its last thread is
        return f"0100007F:{site.port:04X} 00000000:0000 0A" not in Path("/proc/net/tcp").read_text()

    eventually(port_is_free)
    site.start()


def fill_disk(site, rng, seconds=2):
    """By a limit on the size of files, at which writes fail, often in the middle of a commit."""
    log = site.world.service.folder / f"{SQLITE_FILE}-wal"
    pids, unlimited = site.servers(), resource.RLIM_INFINITY
    for size in (log.stat().st_size + rng.randrange(50_000), 0, unlimited):
        for pid in pids:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, unlimited))
        time.sleep(seconds / 2)


def hold_write_lock(site, rng, seconds=BUSY_SECONDS + 3):
    with closing(sqlite3.connect(site.world.service.folder / SQLITE_FILE, timeout=60)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        time.sleep(seconds)


KILLS = (kill_process, kill_fork_server, kill_service)


async def under_load(site, crowd, faults, per_second):
    """All that was sent, half of it by the plain form. Each fault meets a service at work."""
    rng, sent, sending = random.Random(0), [], []

    async def send(number, student):
        code = crowd.distinct(napping(0.5) if number % 41 == 7 else None)
        sent.append(await crowd.send(student, code, script=number % 2 == 0))

    def await_work():
        before = len(sent)
        eventually(lambda: sum(each.acknowledged for each in sent[before:]) >= 5)

    def break_things():
        for fault in faults:
            await_work()
            time.sleep(rng.random() / 4)
            fault(site, rng)
        await_work()

    breaking = asyncio.create_task(asyncio.to_thread(break_things))
    for number, student in enumerate(itertools.cycle(crowd.students)):
        if breaking.done():
            break
        sending.append(asyncio.create_task(send(number, student)))
        await asyncio.sleep(rng.expovariate(per_second))
    await asyncio.gather(breaking, *sending)
    return sent


def complaints(site, sent):
    """What is amiss, once the queue has emptied."""
    eventually(lambda: not site.jobs_left())
    service, found = site.world.service, []

    @cache
    def right_score(code):
        gini = service.catalog.exercise("gini")
        return grade(service.sandbox, gini, {"solution.py": code}, site.world.course.seed).score

    with service.session() as db:
        stored, gradings = Counter(), defaultdict(list)
        for grading in db.scalars(select(StoredGrading)):
            gradings[grading.submission_id].append(grading)
        for submission in db.scalars(select(Submission)):
            code = submission.sources["solution.py"]
            stored[code] += 1
            score, its = right_score(code.partition("def unused")[0]), gradings[submission.id]
            if [(each.is_current, each.score) for each in its] != [(True, score)]:
                found.append(f"submission {submission.id} lacks its one right grading")
            elif submission.state != State.GRADED or not (score == 10 or its[0].feedback):
                found.append(f"submission {submission.id} lacks its state or its feedback")
    for each in sent:
        if each.acknowledged and stored[each.code] != 1:
            found.append(f"an acknowledged submission is stored {stored[each.code]} times")
        elif each.status and not each.acknowledged:
            if not _refused_clearly(each):
                found.append(f"an unclear refusal: {each.status} {each.text[:200]}")
            if stored[each.code]:
                found.append("a refused submission is stored")
    return found


def _refused_clearly(sent):
    if sent.text.startswith("{"):  # the page's script leaves the code where it is
        return sent.status == 503 and "not handed in" in json.loads(sent.text)["error"]
    return sent.status == 503 and "not handed in" in sent.text and escape(sent.code) in sent.text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--per-second", type=float, default=40, help="submissions")
    sizes = parser.parse_args()
    trials = {
        f"{sizes.kills} kills": list(itertools.islice(itertools.cycle(KILLS), sizes.kills)),
        "a full disk, 3 times": [fill_disk] * 3,
        f"the write lock held past the {BUSY_SECONDS} s that writers wait": [hold_write_lock],
        "a stop signal, 3 times": [stop_service] * 3,
    }
    amiss = []
    for title, faults in trials.items():
        with tempfile.TemporaryDirectory() as folder, Service(Path(folder, "data")) as service:
            site = Site(World(service))
            crowd, start = Crowd(site, STUDENTS), time.monotonic()
            with site:
                sent = asyncio.run(under_load(site, crowd, faults, sizes.per_second))
                loaded = time.monotonic()
                amiss += (found := complaints(site, sent))
        kept = sum(each.acknowledged for each in sent)
        lost = sum(not each.status for each in sent)
        print(f"{title}: {loaded - start:.0f} s, then {time.monotonic() - loaded:.0f} s to finish")
        print(f"  {kept:,} acknowledged, {len(sent) - kept - lost} refused, {lost} met no server")
        print(f"  {len(found)} amiss", *found[:10], sep="\n  ", flush=True)
    sys.exit(bool(amiss))


if __name__ == "__main__":
    main()
