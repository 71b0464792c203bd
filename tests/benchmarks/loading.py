"""CPU time that a confined child takes to load clean, messy and very long sources."""

from statistics import median

from grader.sandbox.host import Sandbox
from grader.sandbox.limits import Limits

CLEAN = """import numpy as np

def gini(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return 1 - np.sum(shares**2)
"""
MESS = """import pandas as pd
data = pd.read_csv("data.csv")
for depth in range(10):
    print(depth, gini(data["label"][:depth]))
"""
LONG = {
    "unused functions": "def helper{n}(x):\n    return [v * {n} for v in x if v]\n",
    "unused statements": "x{n} = print(gini([{n}]), 'scratch')\n",
    "a needed table": "TABLE[{n}] = len(TABLE) + {n}\n",
    "a needed chain": "def step{m}(x):\n    return step{n}(x) + 1\nTABLE[0] = step{m}\n",
    "cells": "# %% cell {n}\n%matplotlib inline\nprint({n})\n",
}


def long_source(pattern, size):
    head = "TABLE = {}\ndef gini(labels):\n    return TABLE\n"
    count = size // len(pattern.format(n=10_000, m=10_000))
    return head + "".join(pattern.format(n=n, m=n + 1) for n in range(count))


def milliseconds(sandbox, source, repeats):
    times = []
    for _ in range(repeats):
        with sandbox.session({"hw.py": source}, "gini", Limits(cpu_seconds=30)) as session:
            assert session.load().fault is None
            times.append(session.cpu_seconds * 1000)
    return median(times)


def main():
    with Sandbox() as sandbox:
        print(f"clean file: {milliseconds(sandbox, CLEAN, 100):.2f} ms")
        print(f"messy file: {milliseconds(sandbox, CLEAN + MESS, 100):.2f} ms")
        for name, pattern in LONG.items():
            small, large = (
                milliseconds(sandbox, long_source(pattern, size), 1) for size in (50_000, 500_000)
            )
            print(f"{name}: {small:.0f} ms at 50 KB, {large:.0f} ms at 500 KB")


if __name__ == "__main__":
    main()
