"""False flags, misses and time of the similarity check.

The right solutions that come with each exercise stand for independent work, and the copies are
disguised by program. The classes that are timed are synthetic.
"""

import random
import time
from collections import Counter
from itertools import permutations

from grader.course.similarity.comparing import MIN_STATEMENTS, find_matches
from grader.course.similarity.fingerprints import fingerprint
from grader.judge.catalog import Catalog
from grader.sandbox.host import Sandbox
from tests.course import disguises

DISGUISES = disguises.renamed, disguises.padded, disguises.rewritten, disguises.heavily_rewritten
LONG = 12  # statements


def read(sandbox, exercise, texts):
    return fingerprint(sandbox, exercise.function, [{"a.py": text} for text in texts])


def accuracy(sandbox, catalog):
    rng, flagged, tried = random.Random(0), Counter(), Counter()

    def trial(name, first, second, starter):
        for way, found in [
            ("two students", find_matches({1: first, 2: second}, {}, starter)),
            ("student and solution", find_matches({1: first}, {"solution": second}, starter)),
        ]:
            tried[name, way] += 1
            flagged[name, way] += bool(found)

    for exercise in catalog.exercises():
        texts = list(exercise.solutions.values())
        starter, *originals = read(sandbox, exercise, [exercise.starter, *texts])
        for first, second in permutations(originals, 2):
            trial("independent", first, second, starter)
        for text, original in zip(texts, originals, strict=True):
            if len(original) < MIN_STATEMENTS:
                trial("short and identical", original, original, starter)
                continue
            size = "long" if len(original) >= LONG else "middling"
            for disguise in DISGUISES:
                copies = [disguise(text, exercise.function, rng) for _ in range(3)]
                for copy in read(sandbox, exercise, copies):
                    trial(f"{size} copy, {disguise.__name__}", copy, original, starter)
    for name, way in sorted(tried):
        print(f"{name:<36}{way:<22}{flagged[name, way]:>4} of {tried[name, way]:>3} flagged")


def speed(sandbox, catalog):
    exercise, rng = catalog.exercise("random-forest"), random.Random(0)
    texts = list(exercise.solutions.values())
    starter, *solutions = read(sandbox, exercise, [exercise.starter, *texts])
    copies = [disguises.rewritten(rng.choice(texts), exercise.function, rng) for _ in range(600)]
    began = time.perf_counter()
    read(sandbox, exercise, copies)
    print(f"fingerprints: {(time.perf_counter() - began) / 0.6:.1f} ms each")
    for size in (600, 6000):
        # The worst case: every hash is shared by as many as it can be while still counting.
        works = {key: [] for key in range(size)}
        for statement in solutions[0]:
            for place, key in enumerate(rng.sample(range(size), size)):
                hashes = tuple(each + place // 15 + 1 for each in statement.hashes)
                works[key].append(statement._replace(hashes=hashes))
        began = time.process_time()
        found = find_matches(works, dict(zip(exercise.solutions, solutions, strict=True)), starter)
        print(f"comparing {size}: {time.process_time() - began:.2f} s of CPU, {len(found)} flagged")


if __name__ == "__main__":
    with Sandbox() as sandbox:
        accuracy(sandbox, Catalog())
        speed(sandbox, Catalog())
