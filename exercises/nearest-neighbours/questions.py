import math
from collections import Counter

import numpy as np

from grader.quiz.author import Mistake, number, ordering, ranked, require, single, table, written

from ..shared.quiz_parts import (
    FRUITS,
    GRID,
    LETTERS,
    down,
    listed,
    one,
    places_table,
    plot,
    point,
    some,
    squared_distance,
)

NEIGHBOUR_MISTAKES = ["nearest-only", "manhattan-distance", "farthest-neighbours"]


def around_a_star(rng, count):
    """A query and some points, with their squared distances and a sure nearest three."""
    star = tuple(rng.integers(3, 6, 2).tolist())
    places = some(rng, [place for place in GRID if place != star], count)
    squares = [squared_distance(place, star) for place in places]
    order = sorted(range(count), key=squares.__getitem__)
    require(squares[order[0]] < squares[order[1]] and squares[order[2]] < squares[order[3]])
    return star, places, squares, order[:3]


def distances_table(squares):
    shown = down({"point": LETTERS[: len(squares)], "squared distance": squares})
    return f"Squared distances put the points in the same order as distances do.{shown}"


def as_case(places, labels, star, k):
    return np.array(places, dtype=float), np.array(labels), np.array([star], dtype=float), k


def first(predictions):
    return predictions[0]


def distance_between_rows(rng, exercise):
    u, v = rng.integers(0, 10, (2, 3))
    require((u - v).min() < 0 < (u - v).max() and (u != v).all())
    distances, case = exercise("distances"), (u[None] * 1.0, v[None] * 1.0)
    value, sizes = distances(*case, 2)[0][0], abs(u - v)
    hints = {
        "missing-root": "That is the sum of the squares. Its square root is still to take.",
        "mean-not-sum": "",
        "divided-by-p": "You halve the sum of the squares instead of taking its square root.",
    }
    return number(
        f"What is the Euclidean distance between the rows {point(u)} and {point(v)}?",
        value,
        [
            *distances.mistakes(*case, 2, only=hints, pick=lambda matrix: matrix[0][0]),
            Mistake(
                distances(*case, 1)[0][0],
                "manhattan-distance",
                "You add up the sizes of the differences, which is Manhattan distance.",
            ),
        ],
        tolerance=0.01,
        solution=f"The features differ by {listed(sizes)}. Square these, add, and take the root: "
        f"√({' + '.join(map(str, sizes**2))}) = √{sizes @ sizes} = {written(value)}.",
    )


def nearest_by_manhattan(rng, exercise):
    star, *places = some(rng, GRID, 5)
    steps = {LETTERS[at]: (abs(x - star[0]), abs(y - star[1])) for at, (x, y) in enumerate(places)}
    straight = ranked({name: math.hypot(*step) for name, step in steps.items()})
    require(straight != ranked({name: sum(step) for name, step in steps.items()}))
    (lengths,) = exercise("distances")(np.array([star], float), np.array(places, float), 1)
    order = ranked(dict(zip(steps, lengths, strict=True)))
    return ordering(
        f"Put these points in order of Manhattan distance from {point(star)}, nearest first."
        + places_table(places),
        order,
        [
            Mistake(
                straight,
                "euclidean-distance",
                "That is their order by Euclidean distance. Manhattan distance takes no squares.",
            ),
            Mistake(order[::-1], "reversed-order", "That order runs from farthest to nearest."),
        ],
        solution="Manhattan distance adds the size of the difference in x to that in y.\n\n"
        + "\n".join(f"- {n}: {steps[n][0]} + {steps[n][1]} = {sum(steps[n])}" for n in order),
    )


def vote_for_the_star(rng, exercise):
    star, places, squares, nearest = around_a_star(rng, 9)
    labels = some(rng, FRUITS * 3, 9)
    votes = Counter(labels[at] for at in nearest)
    require(len(votes) == 2)
    # Half the time, the nearest point is outvoted.
    require(votes[labels[nearest[0]]] == 1 or rng.random() < 0.5)
    predict, case = exercise("knn-vote"), as_case(places, labels, star, 3)
    (winner,) = predict(*case)
    voters = listed(f"{LETTERS[at]} ({labels[at]})" for at in nearest)
    hint = "You follow the nearest point alone. All three neighbours vote."
    return single(
        f"With Euclidean distance, what does 3-NN predict for the star, at {point(star)}?"
        + places_table(places, labels),
        winner,
        [
            *(fruit for fruit in FRUITS if fruit != winner),
            *predict.mistakes(
                *case,
                only=dict.fromkeys(NEIGHBOUR_MISTAKES, "") | {"nearest-only": hint},
                pick=first,
            ),
        ],
        figure=plot(places, labels, "The training points, and the star.", star=star),
        solution=f"{distances_table(squares)}The nearest three are {voters}, so {winner} wins by "
        "two votes to one.",
    )


def weighted_vote(rng, exercise):
    distances = sorted(some(rng, [0.8, 1, 1.25, 2, 2.5, 4, 5], 5))
    labels = rng.choice(FRUITS, 5).tolist()
    votes = Counter(labels)
    require(len(votes) == 3)
    own = {
        fruit: [each for each, label in zip(distances, labels, strict=True) if label == fruit]
        for fruit in FRUITS
    }
    weights = {fruit: sum(1 / each for each in own[fruit]) for fruit in FRUITS}
    (heaviest,) = ranked({fruit: -weights[fruit] for fruit in FRUITS}, gap=0.04, top=1)
    # Neither a count nor the nearest row may be enough to go by in most variants.
    require(heaviest != labels[0] or votes[heaviest] < max(votes.values()))
    predict = exercise("knn-weighted")
    case = as_case([[each] for each in distances], labels, [0], 5)
    (winner,) = predict(*case)
    hints = {
        "nearest-only": "You follow the nearest row alone. Each class's weights add up.",
        "distance-as-weight": "",
        "inverse-square": "You weight by 1 / distance², not by 1 / distance.",
    }
    if max(votes.values()) == 3:
        hints["unweighted-vote"] = "You count the neighbours, but nearer ones have more say."
    return single(
        "These are a query's five nearest neighbours. Each votes for its class with a weight of "
        f"1 / distance.{down({'distance': distances, 'class': labels})}Which class wins?",
        winner,
        [
            *(fruit for fruit in FRUITS if fruit != winner),
            *predict.mistakes(*case, only=hints, pick=first),
        ],
        solution="\n".join(
            f"- {fruit}: {' + '.join(f'1/{written(each)}' for each in own[fruit])} = "
            f"{written(weights[fruit])}"
            for fruit in FRUITS
        )
        + f"\n\nThe greatest total is that of {winner}.",
    )


def mean_of_neighbours(rng, exercise):
    star, places, squares, nearest = around_a_star(rng, 6)
    targets = some(rng, range(10, 60), 6)
    predict, case = exercise("knn-regression"), as_case(places, np.array(targets, float), star, 3)
    (value,) = predict(*case)
    hints = {
        **dict.fromkeys([*NEIGHBOUR_MISTAKES, "every-row", "weighted-mean"], ""),
        **dict.fromkeys(["divided-by-all-rows", "mean-of-distances"], ""),
        "sum-not-mean": "That is the total of the neighbours' targets, not their mean.",
        "median-not-mean": "That is the median of the neighbours' targets, not their mean.",
    }
    return number(
        f"With Euclidean distance and equal weights, what does 3-NN regression predict at "
        f"{point(star)}?{places_table(places, target=targets)}",
        value,
        predict.mistakes(*case, only=hints, pick=first),
        tolerance=0.05,
        solution=f"{distances_table(squares)}The nearest three are "
        f"{listed(LETTERS[at] for at in nearest)}. The mean of their targets is "
        f"({' + '.join(str(targets[at]) for at in nearest)})/3 = {written(value, 2)}.",
    )


def nearest_after_scaling(rng, exercise):
    lightest, narrowest = one(rng, [80, 100, 120]), one(rng, [3, 4, 5])
    # In tenths of each feature's range, which is 200 g and 5 cm.
    masses, widths = (some(rng, [0, 10, *some(rng, range(1, 10), 2)], 4) for _ in range(2))
    tenths = [*zip(masses, widths, strict=True), rng.integers(1, 10, 2).tolist()]
    *rows, query = [(lightest + 20 * mass, narrowest + width / 2) for mass, width in tenths]
    names = [f"Fruit {letter}" for letter in LETTERS[:4]]

    def squares(places, target):
        return {n: squared_distance(place, target) for n, place in zip(names, places, strict=True)}

    (unscaled,) = ranked(squares(rows, query), top=1)
    require([unscaled] != ranked(squares(tenths[:4], tenths[4]), gap=1, top=1))
    scaled, (target,) = exercise("scaling")(np.array(rows), np.array([query]), "min-max")
    apart = squares(scaled, target)
    (nearest,) = ranked(apart, top=1)
    steps = [[name, *place, apart[name]] for name, place in zip(names, scaled, strict=True)]
    return single(
        "Min-max scaling makes each feature of these training rows run from 0 to 1."
        + table(
            ["fruit", "mass (g)", "width (cm)"],
            [[n, *row] for n, row in zip(names, rows, strict=True)],
        )
        + f"A new fruit of {query[0]} g and {written(query[1])} cm is scaled in the same way. "
        "Which row is then nearest to it, by Euclidean distance?",
        nearest,
        [
            *(name for name in names if name != nearest),
            Mistake(
                unscaled,
                "unscaled",
                "That is the nearest before scaling, when grams swamp centimetres.",
            ),
        ],
        solution=f"Mass becomes (mass − {lightest})/200 and width becomes (width − {narrowest})/5, "
        f"so the new fruit is at {point(target)}."
        + table(["fruit", "scaled mass", "scaled width", "squared distance"], steps)
        + f"{nearest} is nearest. Without scaling it would have been {unscaled}.",
    )
