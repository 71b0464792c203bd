"""Calls, values and limits."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from grader.sandbox.child.libraries import STANDARD
from grader.sandbox.host import Sandbox
from grader.sandbox.limits import MAX_OUTPUT_CHARS, MAX_SOURCE_BYTES, Limits
from grader.sandbox.replies import Fault, FaultKind, Opaque
from grader.sandbox.session import pack_call

QUICK = Limits(cpu_seconds=0.2)


def source(body):
    return {"a.py": "import numpy as np\ndef f(*given):\n    " + body.replace("\n", "\n    ")}


def run(sandbox, body, *arguments, limits=QUICK, libraries=()):
    with sandbox.session(source(body), "f", limits, libraries) as session:
        return session.call([pack_call(arguments)])[0]


@pytest.mark.parametrize(
    ("expression", "plain"),
    [
        ("np.float32(0.5), np.longdouble(0.5), np.array(0.5), np.float16(0.5)", [0.5] * 4),
        ("np.int8(3), np.bool_(True), np.str_('é')", [3, True, "é"]),
        ("np.arange(4).reshape(2, 2)", [[0, 1], [2, 3]]),
        ("np.array([1, 'a', None], dtype=object)", [1, "a", None]),
        ("{np.int64(1): (2, {'dict': 3})}", {1: [2, {"dict": 3}]}),
        ("__import__('fractions').Fraction(1, 4)", 0.25),
        ("range(2)", [0, 1]),
        ("(a := [], a.append({'up': a}))[0]", [{"up": Opaque("list")}]),
        ("(x for x in [])", Opaque("generator")),
    ],
)
def test_values_arrive_as_plain_data(sandbox, expression, plain):
    assert run(sandbox, f"return {expression}").value == plain


def test_each_argument_is_fresh_and_writable(sandbox):
    array = np.zeros(2000)
    array.flags.writeable = False
    with sandbox.session(source("given[0][0] += 1\nreturn given[0][0], given[1][0]"), "f") as s:
        assert [each.value for each in s.call([pack_call([array, array])] * 2)] == [[1, 0], [1, 0]]


def test_inputs_larger_than_the_socket_get_through(sandbox):
    assert run(sandbox, "return given[0].sum()", np.ones(10**6), limits=Limits()).value == 10**6


@pytest.mark.parametrize(
    "body",
    [
        f"import {', '.join(STANDARD)}\nreturn [{', '.join(STANDARD)}]",
        "return np.median([1, 2]), np.unique([1, 1]), np.percentile([1, 2], 50), np.isin(1, [1])",
        "return np.linalg.inv(np.eye(300) @ np.eye(300))[0], np.polyfit([0, 1], [0, 1], 1)",
        "return str(np.eye(2)), np.char.upper(['a']), np.ma.masked_equal([0], 0).count()",
        "from numpy.typing import NDArray\nreturn np.apply_along_axis(sum, 0, np.eye(2))",
        "é = 'é'.encode('latin-1')\nreturn len(é), np.log(0) < 0",
        "import copy, statistics\nreturn copy.deepcopy(np.ones(1)), statistics.stdev([1, 2])",
    ],
)
def test_libraries_work_without_files(sandbox, body):
    assert run(sandbox, body).fault is None


def test_numpy_star_import(sandbox):
    with sandbox.session({"a.py": "from numpy import *\ndef f(): return log2(8)"}, "f") as session:
        assert session.call([pack_call([])])[0].value == 3


def test_an_extra_library_is_only_on_its_own_fork_server(sandbox):
    body = "import pandas as pd\nreturn pd.Series([1, 1, 2]).value_counts(normalize=True) * 3"
    assert run(sandbox, body, libraries=["pandas"]).value == [2, 1]
    assert "You may use NumPy" in run(sandbox, body).fault.message


def test_chance_falls_the_same_way_every_time(sandbox):
    body = (
        "import os, random\nrandom.seed()\n"
        "return (random.random(), random.Random().random(), random.SystemRandom().random(), "
        "np.random.rand(), np.random.default_rng().random(), np.random.RandomState().rand(), "
        "os.urandom(4).hex(), list({'a', 'b', 'c', 'd'}))"
    )
    with Sandbox() as another:
        assert len(run(another, body).value) == 8
        assert run(sandbox, body) == run(sandbox, body) == run(another, body)


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("while True: pass", FaultKind.TIMEOUT),
        ("return 9**9**9", FaultKind.TIMEOUT),
        ("import time; time.sleep(100)", FaultKind.TIMEOUT),
        ("import time\nwhile True: time.sleep(0.002)", FaultKind.TIMEOUT),
        ("import os; os.read(3, 1)", FaultKind.TIMEOUT),
        ("while True: print('x')", FaultKind.TIMEOUT),
        ("return np.ones(10**9)", FaultKind.MEMORY),
        ("import os; os._exit(0)", FaultKind.EXIT),
        ("import sys; sys.exit(0)", FaultKind.EXIT),
        ("import ctypes; ctypes.string_at(0)", FaultKind.EXIT),
        ("return 'x' * 2_000_000", FaultKind.BAD_REPLY),
        ("return np.zeros((2000,) + (1,) * 25, dtype=int)", FaultKind.BAD_REPLY),
        ("a = []\nfor _ in range(150): a = [a]\nreturn a", FaultKind.BAD_REPLY),
        ("return dict.fromkeys(range(2000))", FaultKind.BAD_REPLY),
        ("import os; os.write(3, b'v\\xff\\xff\\xff\\xff')", FaultKind.BAD_REPLY),
        ("import os\nwhile True: os.write(3, b'o\\0\\0\\0\\0' * 999)", FaultKind.BAD_REPLY),
    ],
)
def test_each_limit_gives_its_fault(sandbox, body, kind):
    assert run(sandbox, body).fault.kind is kind


@pytest.mark.parametrize(
    ("text", "words"),
    [(" \n", "empty"), ("\0\1", "binary"), ("#" * (MAX_SOURCE_BYTES + 1), "limit is 512 KB")],
    ids=["empty", "binary", "oversized"],
)
def test_unusable_source_is_refused(sandbox, text, words):
    fault = sandbox.session({"a.py": text}, "f").load().fault
    assert fault.kind is FaultKind.UNREADABLE
    assert words in fault.message


def test_a_lost_child_is_replaced(sandbox):
    with sandbox.session(source("while given[0]: pass\nreturn 1"), "f", QUICK) as session:
        replies = session.call([pack_call([each]) for each in (False, True, False)])
        assert [bool(reply.fault) for reply in replies] == [False, True]
        assert session.call([pack_call([False])])[0].value == 1


def test_output_is_cut_and_survives_a_timeout(sandbox):
    output = run(sandbox, "print('\\x1b[2J', 'x' * 9000)\nwhile True: pass").output
    assert output.endswith("x\n[output cut]")
    assert len(output) < MAX_OUTPUT_CHARS + 20
    assert "\x1b" not in output


def test_a_sealed_session_gives_no_words(sandbox):
    with sandbox.session(source("print(given)\nraise KeyError(given)"), "f") as session:
        session.seal()
        (reply,) = session.call([pack_call(["secret"])])
    assert (reply.fault, reply.output) == (Fault(FaultKind.EXCEPTION), "")


def test_waiting_for_a_core_is_not_charged():
    """With eight rivals on its one core, the call lasts far beyond the wall limit, and passes."""
    work = "import time\nend = time.process_time() + 0.12\nwhile time.process_time() < end: pass"
    core = {min(os.sched_getaffinity(0))}
    rival = [sys.executable, "-c", "import time\nwhile time.process_time() < 5: pass"]
    rivals = [subprocess.Popen(rival, start_new_session=True) for _ in range(8)]
    try:
        with Sandbox() as sandbox:
            for pid in [sandbox.server().pid, *(each.pid for each in rivals)]:
                os.sched_setaffinity(pid, core)
            assert run(sandbox, work).fault is None
    finally:
        for each in rivals:
            each.kill()
            each.wait()


def test_threads_share_a_sandbox(sandbox):
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda n: run(sandbox, "return given[0]", n), range(64))
    assert [reply.value for reply in replies] == list(range(64))
