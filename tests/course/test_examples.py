from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.course.errors import TooFast
from grader.course.examples import ExampleRunner
from tests.course.world import RIGHT, napping
from tests.processes import eventually


def test_a_long_run_holds_up_only_those_whose_own_runs_are_long(world, sandbox, catalog):
    runner, kim, lee = ExampleRunner(sandbox), world.person("Kim"), world.person("Lee")

    def run(student, code):
        return runner.run(student, catalog.exercise("gini"), {"solution.py": code})

    assert run(kim, napping(0.5)).verdict == "passed"
    with ThreadPoolExecutor() as pool:
        long_run = pool.submit(run, world.student, napping(1.2))
        eventually(runner._slow_place.locked)
        with pytest.raises(TooFast, match="another long run"):
            run(kim, RIGHT)
        assert run(lee, RIGHT).verdict == "passed"
    assert long_run.result().verdict == run(kim, RIGHT).verdict == "passed"
