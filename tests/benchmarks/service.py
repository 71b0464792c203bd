"""Time the service over HTTP: idle, at a deadline, under attack and overloaded; and weigh it.

Run as `python -m tests.benchmarks.service [PART]...`; `--help` lists the parts and their sizes.
The students' side runs on the same cores, and its share of them is printed.
"""

import argparse
import asyncio
import itertools
import os
import re
import statistics
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from grader.course.service import Service
from tests.benchmarks.crowd import SLEEPER, Crowd, Site
from tests.course.world import ENDLESS, RIGHT, World
from tests.processes import eventually
from tests.servers import Postgres

HOSTILE_STUDENTS = 20
IDLE_RUNS = 100
TROUBLE = re.compile("(?:WARNING|ERROR) .*")
FIGURES = re.compile(r"\d+\.\d+|\[\d+]|(?<=submission )\d+")
MEMORY_READINGS = 10


def cpu_seconds(site):
    """Of its processes, with the children that they have reaped."""
    stats = [Path(f"/proc/{pid}/stat").read_text() for pid in site.all_pids()]
    ticks = sum(int(each) for stat in stats for each in stat.rpartition(")")[2].split()[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


def memory_mb(site):
    """With each shared page counted once."""
    rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in site.all_pids())
    return sum(int(line.split()[1]) for line in rollups.splitlines() if line[:4] == "Pss:") / 1024


def spread(seconds):
    if len(seconds) < 2:
        return "too few to tell"
    median = statistics.median(seconds)
    most = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return f"median {median * 1e3:,.0f} ms, 95% {most * 1e3:,.0f} ms, worst {max(seconds):.2f} s"


async def idle(site, crowd, sizes):
    before, seconds = cpu_seconds(site), []
    for student in crowd.students[:IDLE_RUNS]:
        seconds.append((await crowd.submit_and_follow(student, crowd.distinct(RIGHT))).seconds)
        await asyncio.sleep(0.02)
    cpu_ms = (cpu_seconds(site) - before) / len(seconds) * 1e3
    print(f"  submit to score: {spread(seconds)}; {cpu_ms:.1f} ms of CPU each")
    print(f"  memory: {memory_mb(site):.0f} MB")


async def deadline(site, crowd, sizes, seconds=None):
    async def student(number, cookie):
        await asyncio.sleep(number * (seconds or sizes.seconds) / sizes.students)
        return await crowd.submit_and_follow(cookie, crowd.distinct())

    async def instructor():
        while True:
            asked = time.monotonic()
            status, _ = await crowd.ask(crowd.instructor, "/c/ml/dashboard", script=False)
            reads.append((status, time.monotonic() - asked))
            await asyncio.sleep(1)

    reads, reader = [], asyncio.create_task(instructor())
    start, cpu, own_cpu = time.monotonic(), cpu_seconds(site), time.process_time()
    sent = await asyncio.gather(*map(student, range(sizes.students), crowd.students))
    reader.cancel()
    waits = [each.seconds for each in sent if each.seconds is not None]
    errors = len(sent) - len(waits) + sum(status != 200 for status, _ in reads)
    print(f"  {len(waits):,} scores in {time.monotonic() - start:.1f} s, {errors} errors")
    print(f"  submit to score: {spread(waits)}")
    print(f"  dashboard: {spread([seconds for _, seconds in reads])}")
    print(
        f"  CPU: {(cpu_seconds(site) - cpu) / len(sent) * 1e3:.1f} ms a student, and "
        f"{(time.process_time() - own_cpu) / len(sent) * 1e3:.1f} ms on the students' side"
    )


async def overload(site, crowd, sizes):
    """All in one second, which is far more than the cores can do; then a quiet spell."""
    await deadline(site, crowd, sizes, seconds=1)
    print("  afterwards:")
    await idle(site, crowd, sizes)


async def hostile(site, crowd, sizes):
    async def send(cookie, code, action):
        statuses[action, (await crowd.send(cookie, crowd.distinct(code), action)).status] += 1

    async def attack(number, cookie):
        """At the limits on both rates, without waiting for a reply."""
        await asyncio.sleep(number / HOSTILE_STUDENTS)
        async with asyncio.TaskGroup() as sending:
            for second in itertools.count():
                code = (ENDLESS, SLEEPER)[number % 2]
                sending.create_task(send(cookie, code, "run"))
                if second % 2 == 0:
                    sending.create_task(send(cookie, code, "submit"))
                await asyncio.sleep(1)

    statuses, cookies = Counter(), crowd.students[-HOSTILE_STUDENTS:]
    attacks = asyncio.gather(*map(attack, itertools.count(), cookies), return_exceptions=True)
    await deadline(site, crowd, sizes)
    attacks.cancel()
    with suppress(asyncio.CancelledError):
        await attacks
    replies = [f"{n} × {action} {status}" for (action, status), n in sorted(statuses.items())]
    print(f"  replies to the {HOSTILE_STUDENTS} others: {', '.join(replies)}")


async def growth(site, crowd, sizes):
    async def keep_sending(turns):
        for _ in turns:
            sent = await crowd.submit_and_follow(next(students), crowd.distinct())
            statuses[sent.status] += 1

    students, statuses, start = itertools.cycle(crowd.students), Counter(), time.monotonic()
    for _ in range(MEMORY_READINGS):
        turns = iter(range(sizes.gradings // MEMORY_READINGS))
        await asyncio.gather(*(keep_sending(turns) for _ in range(8)))
        print(f"  {statuses[200]:>7,} gradings: {memory_mb(site):.0f} MB", flush=True)
    rate = statuses[200] / (time.monotonic() - start)
    print(f"  {rate:.0f} a second; {statuses.total() - statuses[200]} refused or failed")
    if stored := sum(file.stat().st_size for file in site.world.service.folder.glob("*.sqlite3")):
        print(f"  database: {stored / statuses[200] / 1024:.1f} KB a submission")


PARTS = {part.__name__: part for part in (idle, deadline, hostile, overload, growth)}


def measure(part, sizes):
    with ExitStack() as stack:
        folder, url = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data", None
        if sizes.postgres:
            stack.callback((server := Postgres(durable=True)).close)
            url = server.url(server.create())
        service = stack.enter_context(Service(folder, database_url=url))
        site = Site(World(service), sizes.processes)
        crowd = Crowd(site, sizes.students + HOSTILE_STUDENTS)
        stack.enter_context(site)
        asyncio.run(crowd.submit_and_follow(crowd.students[0], crowd.distinct()))
        eventually(lambda: not site.jobs_left())
        print(f"{part.__name__} (load average {os.getloadavg()[0]:.1f})", flush=True)
        asyncio.run(part(site, crowd, sizes))
        said = Counter(FIGURES.sub("#", line) for line in TROUBLE.findall(site.log.read_text()))
        for line, times in said.most_common(5):
            print(f"  logged {times} times: {line}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=15, help="over which they submit")
    parser.add_argument("--gradings", type=int, default=50_000, help="for the part growth")
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--postgres", action="store_true", help="on a server of its own")
    sizes = parser.parse_args()
    for name in sizes.parts or PARTS:
        measure(PARTS[name], sizes)


if __name__ == "__main__":
    main()
