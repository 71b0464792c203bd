"""Loading messy scripts, notebooks and sets of files."""

import pytest

from grader.sandbox.replies import FaultKind
from grader.sandbox.session import pack_call

GOOD = "def gini(labels):\n    return len(labels)\n"
WRONG = "def gini(labels):\n    return -len(labels)\n"
STARTER = 'def gini(labels):\n    """Impurity."""\n    raise NotImplementedError\n'


def notebook(*cells):
    return {"hw.ipynb": "".join(f"# %% cell {n}\n{code}\n" for n, code in enumerate(cells, 1))}


@pytest.fixture
def run(sandbox):
    def run(sources):
        """The result of gini([0, 1]), or the fault; and the notes."""
        sources = {"hw.py": sources} if isinstance(sources, str) else sources
        with sandbox.session(sources, "gini") as session:
            loaded = session.load()
            reply = loaded if loaded.fault else session.call([pack_call([[0, 1]])])[0]
        return reply.fault or reply.value, " ".join(loaded.value)

    return run


@pytest.mark.parametrize(
    "source",
    [
        GOOD,
        f'"""Homework."""\nimport numpy as np\n{GOOD}',
        f"EPS = 1e-9\nclass Node: pass\n{GOOD}",
        f"def other(x=missing): pass\n{GOOD}",
        GOOD.replace(" ", "\N{NO-BREAK SPACE}"),
        "gini = lambda labels: len(labels)",
        "def count(labels): return len(labels)\ngini = count",
        "def make(): return lambda labels: len(labels)\ngini = make()",
        f"import functools\n{GOOD}gini = functools.partial(gini)",
        notebook("import numpy as np", GOOD),
    ],
)
def test_a_clean_file_gets_no_notes(run, source):
    assert run(source) == (2, "")


@pytest.mark.parametrize(
    "code",
    [
        "labels = open('/home/me/data.csv').read()",
        "name = input()",
        "while True: pass",
        "import time; time.sleep(99)",
        "assert gini([]) == 5",
        "raise SystemExit",
        "if __name__ == '__main__': print(gini(range(10**99)))",
        "%matplotlib inline",
        "!pip install pandas",
        "gini = gini([1])",
    ],
)
def test_unneeded_code_is_skipped_and_listed(run, code):
    value, notes = run(f"{GOOD}{code}\n")
    assert value == 2
    assert "does not need it: hw.py, line 3." in notes


@pytest.mark.parametrize(
    "rest",
    [
        "for k in range(2):\n    T.append(k)\n    plt.plot(T)\n    train_for_ever()",
        "T += [0, 1]\nresults = []\nfor k in T:\n    results.append((k, train_for_ever()))",
        "for i in range(10**12): pass\nfor i in range(2): T.append(i)",
        "T = train_for_ever()\nT = [0, 1]",
        "T += [0, 1]\nclass M:\n    def fit(self, rows):\n        self.rows = rows\n"
        "        train_for_ever()\nmodel = M()\nmodel.fit(T)",
        "T += [0, 1]\ndef main():\n    T = []\n    T.append(train_for_ever())\nmain()",
        "T += [0, 1]\nfor gini in [0.5]: train_for_ever()",
    ],
)
def test_a_needed_name_does_not_bring_in_what_only_mentions_it(run, rest):
    head = "T = []\ndef gini(labels): return len(T)\ndef train_for_ever():\n    while True: pass\n"
    value, notes = run(head + rest)
    assert value == 2
    assert "ran long" not in notes


def test_trying_out_a_function_that_keeps_state_is_not_run(run):
    source = "calls = 1\ndef gini(labels):\n    global calls\n    calls += 1\n    return calls\n"
    assert run(source + "while True: gini([])")[0] == 2


def test_code_that_only_perhaps_matters_is_stopped_with_a_note(run):
    value, notes = run(
        "seen = {}\ndef size(x):\n    seen[0] = x\n    return len(x)\n"
        "def gini(labels): return size(labels)\nwhile True: size([])"
    )
    assert value == 2
    assert "line 6 ran long" in notes


@pytest.mark.parametrize(
    ("lines", "error"),
    [("T = {}\nT[0] = 1 / 0", "ZeroDivisionError"), ("\nT = open('w.txt')", "FileNotFoundError")],
)
def test_a_needed_line_that_fails_is_the_error(run, lines, error):
    fault, notes = run(f"{lines}\ndef gini(labels):\n    return len(T)")
    assert fault.exception == error
    assert fault.frames[-1].place == "hw.py, line 2"
    assert f"line 2 stopped with {error}" in notes


@pytest.mark.parametrize(
    "source",
    [
        f"import pandas as pd, matplotlib.pyplot as plt\nfrom sklearn import tree\n{GOOD}",
        f"from pylab import *\n{GOOD}",
        f"from numpy import float, log2\n{GOOD}",
        "import numpy.testing\ndef gini(labels): return numpy.size(labels)",
        "import pandas as pd\ndef gini(labels: pd.Series | None) -> pd.Series: return len(labels)",
        "import seaborn\ndef gini(labels, plot=False):\n    if plot: seaborn.histplot(labels)\n"
        "    return 2",
        "def gini(labels):\n    import scipy.stats\n    return 2",
        "import pandas as pd\ndef gini(labels): return 0 if isinstance(labels, pd.Series) else 2",
        "def gini(y):\n  try:\n    import torch\n  except ImportError:\n    return 2",
        "df = open('x')\ndef gini(labels=None): return len(df if labels is None else labels)",
    ],
)
def test_what_is_absent_costs_nothing_unless_used(run, source):
    assert run(source)[0] == 2


@pytest.mark.parametrize(
    "source",
    [
        "from sklearn.tree import DecisionTreeClassifier as D\ndef gini(y): return D().fit(y)",
        "import scipy\ndef gini(y): return scipy.stats.entropy(y)",
        "from scipy import pi\ndef gini(y): return 2 * pi",
        "from pylab import *\ndef gini(y): return mean(y)",
        "from numba import njit\n@njit\ndef gini(y): return 2",
        "from sklearn.metrics import gini",
    ],
)
def test_using_an_absent_library_says_which_are_allowed(run, source):
    assert "You may use NumPy" in run(source)[0].message


@pytest.mark.parametrize(
    "cells",
    [
        ["%matplotlib inline\n!pip install x \\\n  y\nnp.sum?", "%%bash\nls -l", f"%%time\n{GOOD}"],
        ["files = !ls\nif files:\n    !rm x", GOOD],
        ["%time K = 2", "def gini(labels): return K"],
        [
            "%cd data\nK = (5\n%len('abc'))\ns = '''\n!x\n'''",
            "def gini(y): return K * s.count('!')",
        ],
        ["%pylab inline", "def gini(labels): return size(labels)"],
        ["pip install pandas\nimport math", "def gini(labels): return math.floor(2.5)"],
        [f"%%writefile answer.py\n{GOOD}"],
        ["%%writefile tools.py\nK = 2", "from tools import K\ndef gini(labels): return K"],
        ["  def gini(labels):\n      return 2"],
        ["x = 1\nfrom __future__ import division\nawait x", GOOD],
        [GOOD, "gini = 0.5\ndel gini"],
        [GOOD, "def best(): return 0.5\ngini = best()"],
        ["def size(y): return len(y)", "def gini(y): return size(y)", "size = size([1])"],
    ],
)
def test_notebooks_load_as_in_jupyter(run, cells):
    assert run(notebook(*cells))[0] == 2


def test_a_timed_cell_exported_to_a_script(run):
    assert run(f"get_ipython().run_cell_magic('time', '', {GOOD!r})")[0] == 2


def test_a_broken_scratch_cell_is_noted(run):
    assert run(notebook("for x in", GOOD)) == (
        2,
        "Skipped for a syntax error: hw.ipynb, code in cell 1.",
    )


def test_the_last_definition_wins(run):
    value, notes = run(notebook(WRONG, GOOD))
    assert value == 2
    assert "The last, at hw.ipynb, cell 2, line 1" in notes
    assert "defined 2 times" in run(WRONG + GOOD)[1]


def test_a_later_broken_definition_is_told(run):
    value, notes = run(notebook(GOOD, "def gini(labels)\n    return 1"))
    assert value == 2
    assert "syntax error at hw.ipynb, cell 2, line 1" in notes


@pytest.mark.parametrize(
    ("sources", "place"),
    [
        (f"{GOOD}print(1", "hw.py, line 3"),
        ("def gini(labels):\n    x = 1\nreturn x", "hw.py, line 3"),
        (notebook(STARTER, "\ndef gini(labels)\n    return 1"), "hw.ipynb, cell 2, line 2"),
        (
            notebook("def size(y)\n  pass", "def gini(y): return size(y)"),
            "hw.ipynb, cell 1, line 1",
        ),
        ({"hw.py": "def gini(y)\n  return 2", "starter.py": STARTER}, "hw.py, line 1"),
        ({"hw.py": "import h\ndef gini(y): return h.k", "h.py": "k = ("}, "h.py, line 1"),
    ],
)
def test_a_syntax_error_that_matters_gives_its_place(run, sources, place):
    fault, _ = run(sources)
    assert (fault.kind, fault.frames[-1].place) == (FaultKind.SYNTAX, place)


def test_an_error_gives_cell_and_line(run):
    (frame,) = run(notebook("x = 1", "%%time\ndef gini(labels):\n    return 1 / 0"))[0].frames
    assert (frame.place, frame.code) == ("hw.ipynb, cell 2, line 3", "return 1 / 0")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def Gini(y): pass", "Capital letters matter"),
        ("def gini_impurity(y): pass", "Did you mean `gini_impurity`"),
        ("def ginni(y): pass", "Did you mean `ginni`"),
        ("class Tree:\n    def gini(self, y): pass", "a method of the class `Tree`"),
        ("def main():\n    def gini(y): pass", "nested inside the function `main`"),
        ("gini = 0.5", "is a variable"),
        ("def impurity(y): pass", "The code defines `impurity`"),
        (f"{GOOD}try: pass\nexcept ValueError, e: pass", "Python 2"),
        ("def gini(y): return xrange(2)", "Python 2"),
        ({"a.py": "x = 1", "hw.ipynb": "# %% left out: It is cut short.\n"}, "It is cut short."),
    ],
)
def test_a_near_miss_is_named(run, source, words):
    assert words in run(source)[0].message


@pytest.mark.parametrize(
    "others",
    [{"zz.py": STARTER}, {"test_hw.py": WRONG}, {"old/hw.py": WRONG}, {"hw_backup.py": WRONG}],
)
def test_a_real_answer_is_preferred(run, others):
    value, notes = run(others | {"hw.py": GOOD})
    assert value == 2
    assert "The one in hw.py was graded" in notes


TOOLS = """
import pandas
T = {}
for i in range(2): T[i] = i
data = input()
def size(y): return len(T)
def put(k): T[k] = k
if __name__ == "__main__": T.clear()
while True: pass
"""


@pytest.mark.parametrize(
    ("path", "main"),
    [
        ("tools.py", "import tools\ndef gini(y): return tools.size(y)"),
        ("tools.py", "from tools import size, data\ndef gini(y): return size(y)"),
        ("tools.py", "from tools import *\ndef gini(y): return size(y)"),
        ("tools.py", "from tools import size as gini"),
        ("tools.py", "def gini(y):\n    from tools import size\n    return size(y)"),
        ("tools.py", "from . import tools\ndef gini(y): return tools.size(y)"),
        ("tools.py", "from .tools import size\ndef gini(y): return size(y)"),
        ("tools.py", "import tools as t\nt.put(5)\ndef gini(y): return t.size(y) - 1"),
        ("tools.py", "from tools import *\nput(5)\ndef gini(y): return size(y) - 1"),
        ("tools.py", "from tools import T, size\nT[7] = 1\ndef gini(y): return size(y) - 1"),
        ("tools.py", "%run tools.py\ndef gini(y): return size(y)"),
        ("tools-1.py", "import tools\ndef gini(y): return getattr(tools, 'size')(y)"),
        ("lib/tools.py", "import lib.tools\ndef gini(y): return lib.tools.size(y)"),
        ("lib/tools.py", "from lib import tools\ndef gini(y): return tools.size(y)"),
        ("lib/tools.py", "from tools import size\ndef gini(y): return size(y)"),
        ("lib/__init__.py", "from lib import size\ndef gini(y): return size(y)"),
    ],
)
def test_siblings_are_imported_and_sliced(run, path, main):
    assert run({"hw.py": main, path: TOOLS})[0] == 2


def test_a_long_chain_of_functions_loads(run):
    chain = "".join(f"def f{n + 1}(): return f{n}()\n" for n in range(2000))
    assert run(f"def f0(): return 1\n{chain}{GOOD}print(f2000())")[0] == 2
