"""The loader gives what plain Python gives, whatever else the file holds."""

import contextlib
import io
import random

import pytest

from grader.sandbox.session import pack_call

# Would fail, or never end. Its names are those that the programs below use for other things.
NOISE = """
import pandas as pd, matplotlib.pyplot as plt
from sklearn.tree import DecisionTreeClassifier
X = pd.read_csv("C:/Users/me/data.csv")
labels = input()
model = DecisionTreeClassifier()
model.fit(X, T)
for i in range(10**12):
    print(f(), T)
assert f() == 0
plt.plot(T); plt.show()
"""
RETURN_T = "\ndef f(X=None, labels=None):\n    return T\n"

# Each leaves the answer in T.
TABLES = [
    "T = {}\nfor i in range(4):\n    T[i] = i * i",
    "T = []\ni = 0\nwhile True:\n    i += 1\n    if i % 2: continue\n    if i > 6: break\n"
    "    T.append(i)",
    "T = []\nfor i in range(3):\n    pass\nelse:\n    T.append(i)",
    "a, b, T = 0, 1, []\nfor _ in range(6):\n    T.append(a)\n    a, b = b, a + b",
    "T = []\np = 0\nfor i in range(3):\n    for j in range(2):\n        T.append(p)\n    p = i + 5",
    "d = [1, 2]\nT = len(d)\nd = [3]\nd.append(4)",
    "T = 1\nT += 2\nT *= 5",
    "T = 1\nif len('ab') > 5:\n    T = 2",
    "T = 1\nfor T in []:\n    pass",
    "T = [3, 1]\nalias = T\nalias.sort()",
    "a = []\nT = a\na.append(1)",
    "T = other = []\nother.append(1)",
    "other = T = []\nother += [1]",
    "T, U = [], []\na, b = T, U\na.append(1)\nb.append(2)",
    "T = [[], []]\nfor row in T:\n    row.append(0)",
    "T = [[], []]\nfor i, row in enumerate(T):\n    row.append(i)",
    "T = [[], []]\n[row.append(1) for row in T]",
    "T = {'a': []}\nfor key, row in T.items():\n    row += [key]",
    "T = {}\nT.setdefault('a', []).append(1)",
    "inner = []\nT = {'a': inner}\ninner.append(1)",
    "T = []\nouter = {'a': T}\nouter['a'].append(1)",
    "T = []\nfor i in range(2):\n    row = []\n    T.append(row)\n    row.append(i)",
    "T = []\nU = []\nfor each in (T, U):\n    each.append(1)",
    "T = []\nt = T\nif len(T):\n    t = []\nt.append(1)",
    "T, t = [1], []\nfor _ in range(2):\n    t.append(2)\n    t = T",
    "t = T = []\nfor _ in []:\n    t = []\nt.append(1)",
    "def count():\n    yield from range(3)\nit = count()\nsum(it)\nT = list(it)",
    "T = []\nadd = T.append\nadd(1)",
    "T = []\nlist(map(T.append, range(3)))",
    "T = []\nlist(map(lambda k: T.append(k), range(3)))",
    "T = {1: 1, 2: 2}\ndel T[1]\nprint(T.pop(2))",
    "T = []\nlist.append(T, 1)",
    "import heapq\nT = [3, 1, 2]\nheapq.heapify(T)",
    "from bisect import insort as put_in\nT = [1, 3]\nput_in(T, 2)",
    "import numpy as np\nA = np.ones((2, 2))\nnp.fill_diagonal(A, 0)\nnp.add(A, 1, out=A)\n"
    "A[0][:1] += 1\nv = A.reshape(4)\nv[3] = 9\nnp.add.at(v, [1], 5)\nT = A.tolist()",
    "import numpy as np\nnp.random.seed(3)\nnp.random.rand()\nT = np.random.rand()",
    "import random\nrandom.seed(3)\nT = [1, 2, 3, 4]\nrandom.shuffle(T)",
    "import numpy as np\nrng = np.random.default_rng(1)\nrng.normal()\nT = rng.normal()",
    "from decimal import *\nwith localcontext() as c:\n    c.prec = 3\n    T = str(Decimal(1) / 3)",
    "it = iter([1, 2, 3])\nnext(it)\nT = next(it)",
    "it = iter([1, 2, 3])\nfor a in it:\n    break\nT = list(it)",
    "def setup():\n    global T\n    T = 5\nsetup()",
    "T = 0\ndef one():\n    global T\n    T += 1\ndef two():\n    one(); one()\ntwo()\ntwo()",
    "T = {}\ndef fill(table, n):\n    table[n] = n\nfill(T, 1)\nfill(n=2, table=T)",
    "T = []\ndef a(x):\n    x.append(1)\ndef b(y):\n    z = y\n    a(z)\nb(T)",
    "T = []\ndef a(x):\n    x.append(1)\ndef b():\n    a(T)\nb()",
    "T = []\ndef add(k, into=T):\n    into.append(k)\nadd(1)",
    "T = []\ndef get():\n    return T\nget().append(1)\nt = get()\nt.append(2)",
    "T = []\ndef go():\n    T.append(1)\nfor step in [go, go]:\n    step()",
    "T = []\ndef go():\n    T.append(1)\nsteps = {}\nsteps['a'] = go\nsteps['a']()",
    "T = []\ndef note(g):\n    T.append(g.__name__)\n    return g\n@note\ndef a(): pass",
    "T = {}\ndef named(n):\n    def keep(g):\n        T[n] = g()\n    return keep\n"
    "@named('a')\ndef a(): return 1",
    "T = []\nclass B:\n    def __init_subclass__(cls):\n        T.append(cls.__name__)\n"
    "class C(B): pass",
    "class C:\n    n = 1\n    m = n + 1\nC.m += 1\nT = C.m",
    "class C:\n    rows = []\n    @classmethod\n    def add(cls, x):\n        cls.rows.append(x)\n"
    "C.add(1)\nT = C.rows",
    "class C:\n    def grow(self, n):\n        self.n = n\nc = C()\nc.grow(3)\nT = c.n",
    "T = []\nclass B:\n    def __init__(self, t):\n        self.t = t\n    def put1(self):\n"
    "        self.t.append(1)\nb = B(T)\nb.put1()",
    "class C: pass\nc = C()\nsetattr(c, 'a', 1)\nc.b = 2\nT = vars(c)",
    "def make():\n    s = []\n    return (lambda x: s.append(x)), (lambda: s)\n"
    "add, get = make()\nadd(1)\nT = get()",
    "K = 1\ndef get():\n    return K\nT = [get()]\nK = 2\nT.append(get())\nK = 3",
    "def g(): return 1\nold = g\ndef g(): return old() + 1\nT = g()",
    "def scale(): return 2\nscale = scale()\nT = scale",
    "try:\n    import no_such_library\n    T = 1\nexcept ImportError:\n    T = 2",
    "try:\n    from no_such_library import sqrt\nexcept ImportError:\n    from math import sqrt\n"
    "T = sqrt(4)",
    "try:\n    int('x')\n    T = 1\nexcept ValueError:\n    T = 2",
    "from math import *\nT = floor(pi)",
    "def floor(x): return 0\nfrom math import *\nT = floor(pi)",
    "if __name__ == '__main__':\n    import math\n    def g(): return math.e\n    T = g()",
    "from __future__ import annotations\ndef g(x: Later): return 1\nT = g(0)",
    "from dataclasses import dataclass\n"
    "from typing import ClassVar\n@dataclass\nclass N:\n    k: ClassVar[int] = 2\n    a: int\n"
    "T = repr(N(None))",
    "from functools import singledispatch\n@singledispatch\ndef g(x): return 0\n"
    "@g.register\ndef _(x: int): return 1\nT = g(1)",
    "print(T := 4)",
    "T = []\ngetattr(T, 'append')(1)",
    "from functools import partial\nT = []\ndef put(t, k): t.append(k)\npartial(put, T)(1)",
    "T = []\ndef put(t): t.append(1)\ng = put\ng(T)",
    "T = [[], []]\ndef put(t): t.append(1)\nlist(map(put, T))",
    "T = []\ndef put(t): t.append(1)\ndef apply(g, x): g(x)\napply(put, T)",
    "T = []\ndef put(*ts):\n    for t in ts: t.append(1)\nput(T)",
    "T = []\ndef a(t, n):\n    if n: b(t, n - 1)\ndef b(t, n):\n    t.append(n)\n    a(t, n)\n"
    "a(T, 2)\nb(T, 1)",
    "import math\nmath.mine = 3\nT = math.mine\ndel math.mine",
    "match [1, 2]:\n    case [_, *T]: pass",
    "globals()['T'] = 7",
    "exec('T = 8')",
    "K = 9\nT = eval('K')",
    "k = 2\nT = [k for k in range(k)] + [k]",
]


def in_plain_python(source):
    namespace = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(source, namespace)
    return namespace["f"]()


def in_sandbox(sandbox, source):
    with sandbox.session({"hw.py": source}, "f") as session:
        (reply,) = session.call([pack_call([])])
    return reply.fault or reply.value


@pytest.mark.parametrize("table", TABLES)
def test_a_value_is_built_as_python_builds_it(sandbox, table):
    source = table + RETURN_T
    assert in_sandbox(sandbox, source + NOISE) == in_plain_python(source)


STATEMENTS = [
    "{a} = [{n}]",
    "{a} = {b}",
    "{a} = {b} + [{n}]",
    "{a} = list({b})",
    "{a}, {b} = {b}, {a}",
    "{a}.append({n})",
    "{a} += [{n}]",
    "{a}[0] = len({b})",
    "{a}.reverse()",
    "push({a}, {n})",
    "{a} = same({b})",
    "reset()",
    "grow()",
    "box[{n} % 2] = {a}",
    "box[{n} % 2].append({n})",
    "{a} = box[{n} % 2]",
    "print({a})",
]
HEADS = ["if len({a}) % 2:", "for i in range({n} % 3):", "for {a} in [{b}, [{n}]]:"]
PRELUDE = """
a, b = [0], [1]
c = [2]
d = [3]
box = [[4], [5]]
def push(rows, n): rows.append(n)
def same(rows): return rows
def grow(): c.append(len(d))
def reset():
    global b
    b = [len(a)]
def f(): return a
"""


def random_block(rng, size, indent=""):
    for _ in range(size):
        words = {"a": rng.choice("abcd"), "b": rng.choice("abcd"), "n": rng.randrange(99)}
        if len(indent) < 8 and rng.random() < 0.2:
            yield indent + rng.choice(HEADS).format(**words)
            yield from random_block(rng, rng.randint(1, 3), indent + "    ")
        else:
            yield indent + rng.choice(STATEMENTS).format(**words)


def test_random_programs_give_what_python_gives(sandbox):
    rng = random.Random(0)
    for _ in range(150):
        source = PRELUDE + "\n".join(random_block(rng, rng.randint(2, 9)))
        assert in_sandbox(sandbox, source) == in_plain_python(source), source
