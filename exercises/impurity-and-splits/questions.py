import numpy as np

from grader.quiz.author import number, table, written


def gini_of_a_node(rng, exercise):
    counts = rng.integers(1, 8, 3)
    labels = np.repeat(["apple", "lemon", "pear"], counts)
    gini = exercise("gini")
    return number(
        f"A node holds these rows.{table(['apple', 'lemon', 'pear'], [counts])}"
        "What is its Gini impurity?",
        gini(labels),
        gini.mistakes(labels, only=["missing-one-minus", "divided-once"]),
        tolerance=0.005,
        solution=f"Gini = 1 − {' − '.join(f'({n}/{len(labels)})²' for n in counts)} = "
        f"{written(gini(labels))}.",
    )
