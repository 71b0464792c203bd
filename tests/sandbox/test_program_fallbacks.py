"""Top-level code that fails only because it is confined takes nothing away from the function."""

import pytest

from grader.sandbox.session import pack_call

DEMOS = {
    "library of the same name": "def f(): return 2\nfrom scipy.stats import f",
    "optional file": "try: N = int(open('n').read())\nexcept FileNotFoundError: N = 2\n"
    "def f(): return N",
    "command line": "N = 2\ndef f(): return N\nif __name__ == '__main__':\n"
    "    import argparse\n    N = argparse.ArgumentParser().parse_args().n",
    "cache cleared": "cache = {}\ndef f(): return cache.setdefault(0, 2)\n"
    "for line in open('data.csv'):\n    cache.clear()",
}


@pytest.mark.parametrize("name", DEMOS)
def test_the_earlier_value_stands(sandbox, name):
    with sandbox.session({"hw.py": DEMOS[name]}, "f") as session:
        assert session.call([pack_call([])])[0].value == 2
