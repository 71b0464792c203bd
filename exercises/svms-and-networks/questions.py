import numpy as np

from grader.quiz.author import Line, Mistake, multiple, number, require, table, written

from ..shared.quiz_parts import (
    GRID,
    LETTERS,
    across,
    factor,
    listed,
    one,
    places_table,
    plot,
    point,
    products,
    some,
    squared_distance,
    total,
)

CLASSES = {1: "+1", -1: "−1"}


def score_of(place, w, b):
    return w[0] * place[0] + w[1] * place[1] + b


def score_working(place, w, b):
    return f"{products(w, place)} + {factor(b)} = {written(score_of(place, w, b))}"


def side_of_a_hyperplane(rng, exercise):
    w, b = some(rng, [-3, -2, -1, 1, 2, 3], 2), one(rng, [-4, -3, -2, 2, 3, 4])
    places = [(x - 4, y - 4) for x, y in some(rng, GRID, 5)]
    scores = {LETTERS[at]: score_of(place, w, b) for at, place in enumerate(places)}
    positive = [name for name, score in scores.items() if score > 0]
    require(0 not in scores.values() and 0 < len(positive) < 5)
    # At least one point is on its side only because of b.
    require(any(score * (score - b) < 0 for score in scores.values()))
    return multiple(
        f"A linear classifier has w = {point(w)} and b = {written(b)}. It predicts +1 where "
        f"w · (x, y) + b is positive.{places_table(places)}For which points does it predict +1?",
        positive,
        [
            Mistake(name, "missing-bias", "Its score is positive only if you leave out b.")
            if score - b > 0
            else Mistake(name, "negative-score", f"Its score is {written(score)}.")
            for name, score in scores.items()
            if score < 0
        ],
        solution="\n".join(
            f"- {LETTERS[at]}: {score_working(place, w, b)}" for at, place in enumerate(places)
        )
        + f"\n\nThe score is positive for {listed(positive)}.",
    )


def margin_of_a_hyperplane(rng, exercise):
    w = one(rng, [(3, 4), (4, 3), (3, -4), (4, -3), (-3, 4), (-4, 3)])
    b = -score_of(rng.integers(3, 6, 2).tolist(), w, 0)
    places = some(rng, GRID, 4)
    scores = [score_of(place, w, b) for place in places]
    y, least = np.sign(scores).tolist(), min(map(abs, scores))
    require(b != 0 and sum(y) == 0 and least >= 2)
    margin, case = exercise("svm-margin"), (np.array(places, dtype=float), y, np.array(w), b)
    mistakes = {
        "score-not-distance": "That is the nearest point's score. Divide by the length of w.",
        "squared-length": "You divide by the square of the length of w, not by its length.",
        "assumed-scale": "That is 1 over the length of w, which is the margin only when the "
        "nearest points score ±1.",
        "full-width": "That is twice the margin, which here is measured to one side.",
        "missing-bias": "You leave out the constant, as if the line passed through the origin.",
    }
    return number(
        f"The line {total([*w, b], 'xy')} = 0 separates these points."
        + places_table(places, [CLASSES[label] for label in y])
        + "What is its margin: the distance from the line to the nearest point?",
        margin(*case)[0],
        margin.mistakes(*case, only=mistakes, pick=lambda answer: answer[0]),
        tolerance=0.01,
        solution="A point's distance is the size of its score, over the length of w.\n\n"
        + "\n".join(f"- {LETTERS[at]}: {score_working(p, w, b)}" for at, p in enumerate(places))
        + f"\n\nHere w = {point(w)} has length √(9 + 16) = 5. The least size is {least}, so the "
        f"margin is {least}/5 = {written(least / 5)}.",
    )


def support_vectors(rng, exercise):
    w, gap = one(rng, [((1, 1), 2), ((1, -1), 2), ((1, 2), 3), ((2, -1), 3), ((2, 1), 3)])
    b, side = -score_of((4, 4), w, 0) + int(rng.integers(-1, 2)), one(rng, [1, -1])
    scores = {place: score_of(place, w, b) for place in GRID}

    def along(place):
        return w[1] * place[0] - w[0] * place[1]

    # The line has the greatest margin if a point on one edge faces one on the other, or faces the
    # gap between two.
    lone = one(rng, [place for place in GRID if scores[place] == side * gap])
    facing = some(
        rng, [place for place in GRID if scores[place] == -side * gap], one(rng, [1, 2, 2])
    )
    offsets = sorted(along(place) - along(lone) for place in facing)
    require(offsets == [0] or offsets[0] < 0 < offsets[-1])
    support = [lone, *facing]
    beyond = [
        place
        for sign, count in ((side, 3), (-side, 4 - len(facing)))
        for place in some(rng, [each for each in GRID if sign * scores[each] >= gap + 2], count)
    ]
    places = some(rng, support + beyond, 8)
    y = [1 if scores[place] > 0 else -1 for place in places]
    margin, rows = exercise("svm-margin")(np.array(places, dtype=float), y, np.array(w), b)

    equation, labels = f"{total([*w, b] if b else w, 'xy')} = 0", [CLASSES[each] for each in y]
    edges = [Line(w, sign * gap - b, "", "faint") for sign in (1, -1)]
    line, names = Line(w, -b, equation), [LETTERS[row] for row in rows]
    return multiple(
        f"A hard-margin SVM trained on these points finds the line {equation}."
        + places_table(places, labels)
        + "Which points are its support vectors?",
        names,
        [
            Mistake(
                LETTERS[at],
                "beyond-the-margin",
                f"It scores {written(scores[place])}, and the nearest points score ±{gap}. It "
                "could be removed without moving the line.",
            )
            for at, place in enumerate(places)
            if at not in rows
        ],
        figure=plot(places, labels, "The points, and the SVM's line.", lines=[line]),
        solution="The support vectors are the points nearest the line: those whose score, "
        f"{equation.removesuffix(' = 0')}, is least in size."
        + across(["point", *LETTERS[:8]], score=[scores[place] for place in places])
        + f"{listed(names)} score ±{gap}, which is a distance of {written(margin)}.",
        solution_figure=plot(
            places, labels, "The support vectors are ringed.", lines=[line, *edges], ringed=rows
        ),
    )


def kernel_of(exercise, u, v, *settings, only):
    kernel, case = exercise("kernels"), (np.array([u], float), np.array([v], float), *settings)
    return kernel(*case)[0][0], kernel.mistakes(*case, only=only, pick=lambda matrix: matrix[0][0])


def polynomial_kernel(rng, exercise):
    u, v = rng.integers(-2, 4, (2, 3)).tolist()
    degree, constant, inner = int(rng.integers(2, 4)), int(rng.integers(1, 4)), int(np.dot(u, v))
    require(2 <= abs(inner) <= 7 and abs(inner + constant) >= 2)
    power = "²³"[degree - 2]
    hint = {"constant-outside": "The power covers the whole sum, the constant included."}
    value, mistakes = kernel_of(exercise, u, v, "polynomial", 1.0, degree, constant, only=hint)
    return number(
        f"A polynomial kernel is K(u, v) = (u · v + {constant}){power}. What is K(u, v) for "
        f"u = {point(u)} and v = {point(v)}?",
        value,
        [*mistakes, Mistake(inner, "inner-product-only", "That is u · v, the first step only.")],
        solution=f"The inner product is {products(u, v)} = {written(inner)}. So K(u, v) = "
        f"({written(inner)} + {constant}){power} = {written(value)}.",
    )


def rbf_kernel(rng, exercise):
    (u, v), gamma = some(rng, GRID, 2), one(rng, [0.05, 0.1, 0.2, 0.25])
    squared = squared_distance(u, v)
    require(squared > 1 and 0.2 <= gamma * squared <= 2.5)
    hints = {
        "unsquared-distance": "You use the distance itself, not its square.",
        "missing-minus": "You drop the minus sign. This kernel is never above 1.",
    }
    value, mistakes = kernel_of(exercise, u, v, "rbf", gamma, 1, 0.0, only=hints)
    return number(
        f"The RBF kernel is K(u, v) = exp(−γ ‖u − v‖²). With γ = {gamma}, what is K(u, v) for "
        f"u = {point(u)} and v = {point(v)}?",
        value,
        mistakes,
        tolerance=0.005,
        solution=f"The squared distance is ({u[0]} − {v[0]})² + ({u[1]} − {v[1]})² = "
        f"{squared}. So K(u, v) = exp(−{gamma} × {squared}) = {written(value)}. It is 1 "
        "for equal points, and falls towards 0 as they move apart.",
    )


def forward_pass(rng, exercise):
    x = some(rng, [0.5, 1, 1.5, 2, 2.5, 3], 2)
    W, V = rng.choice([-2, -1, 1, 2], (2, 2, 2))
    b, c = rng.choice([-2, -1, 1, 2], (2, 2))
    sums = x @ W + b
    hidden = np.maximum(sums, 0)
    scores = hidden @ V + c
    require(sums.min() < 0 < sums.max() and 0 < abs(scores[0] - scores[1]) <= 3)
    require(abs(scores).max() <= 6 and (V[:, 0] != V[:, 1]).any())
    network, case = (
        exercise("mlp-forward"),
        (np.array([x], dtype=float), [W * 1.0, V * 1.0], [b * 1.0, c * 1.0]),
    )
    mistakes = {
        "missing-bias": "",
        "missing-relu": "You hand on a negative sum. ReLU makes it 0.",
        "bias-after-relu": "",
        "relu-on-scores": "You apply ReLU to the scores too. It is for hidden units only.",
        "missing-softmax": "That is the score for cat, which is not yet a probability.",
    }
    units = [
        ("h₁", "ReLU({})", W[:, 0], b[0], ("x₁", "x₂")),
        ("h₂", "ReLU({})", W[:, 1], b[1], ("x₁", "x₂")),
        ("score for cat", "{}", V[:, 0], c[0], ("h₁", "h₂")),
        ("score for dog", "{}", V[:, 1], c[1], ("h₁", "h₂")),
    ]
    formulas = [
        [name, form.format(total([*weights, bias], inputs))]
        for name, form, weights, bias, inputs in units
    ]
    steps = [
        f"- {name} = {form.format(f'{products(weights, given)} + {factor(bias)}')} = "
        f"{written(value)}"
        for (name, form, weights, bias, _), given, value in zip(
            units, [x, x, hidden, hidden], [*hidden, *scores], strict=True
        )
    ]
    cat, dog = (f"exp({written(score)})" for score in scores)
    chance = network(*case)[0][0]
    return number(
        "A network has two hidden units, with ReLU(z) = max(0, z). Softmax turns its two scores "
        f"into probabilities.{table(['unit', 'value'], formulas)}"
        f"What probability does it give to cat when x₁ = {x[0]} and x₂ = {x[1]}?",
        chance,
        network.mistakes(*case, only=mistakes, pick=lambda rows: rows[0][0]),
        tolerance=0.005,
        solution="\n".join(steps)
        + f"\n\nSoftmax gives {cat} / ({cat} + {dog}) = {written(chance)}.",
    )
