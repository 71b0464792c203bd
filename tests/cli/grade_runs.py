"""Run `grader grade` as its users do, on small answers to `gini` and `entropy`."""

import json
import subprocess
import sys
from pathlib import Path

GRADE = [str(Path(sys.executable).with_name("grader")), "grade"]
GINI = """from collections import Counter
def gini(labels):
    return sum(n / len(labels) * (1 - n / len(labels)) for n in Counter(labels).values())
"""
NATS = """import math
from collections import Counter
def entropy(labels):
    return -sum(n / len(labels) * math.log(n / len(labels)) for n in Counter(labels).values())
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def grade(*arguments, status=0):
    run = subprocess.run([*GRADE, *arguments], capture_output=True, text=True, check=False)
    assert run.returncode == status, run.stderr
    assert "Traceback" not in run.stderr
    return run


def records(*arguments, status=0):
    run = grade("--format", "jsonl", *arguments, status=status)
    return [json.loads(line) for line in run.stdout.splitlines()]
