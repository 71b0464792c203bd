import pytest

from grader.report.assignment import defined, find_assignment

GINI, BOTH = {"gini"}, {"gini", "entropy"}


@pytest.mark.parametrize(
    ("definitions", "counted", "doubtful"),
    [
        ([GINI] * 3 + [BOTH], ["gini"], []),
        ([GINI] * 95 + [BOTH] * 5, ["gini"], []),
        ([GINI] * 70 + [BOTH] * 30, ["gini"], ["entropy"]),
        ([GINI, BOTH], ["gini"], ["entropy"]),
        ([GINI, BOTH, BOTH] + [set()] * 9, ["gini", "entropy"], []),
        ([set()], [], []),
    ],
)
def test_an_exercise_counts_when_most_of_the_class_defines_it(
    catalog, definitions, counted, doubtful
):
    assignment = find_assignment(catalog.exercises(), definitions)
    assert [exercise.id for exercise in assignment.exercises] == counted
    assert assignment.doubtful == doubtful


def test_comments_methods_and_variables_define_nothing(catalog):
    source = """# def best_split(X, y):
knn_predict = None
class Tree:
    def entropy(self): ...
gini = lambda labels: 0
"""
    assert defined(catalog.exercises(), {"hw1.py": source}) == {"gini"}
