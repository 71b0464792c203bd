import numpy as np

from grader.quiz.author import Mistake, number, ordering, ranked, require, table, written

from ..shared.quiz_parts import FRUITS, LETTERS, across, down, factor, listed, some

ACCURACY, PRECISION, RECALL = range(3)
MAE, MSE, RMSE = range(3)


def metric(reference, which, case, mistakes):
    """One of the three metrics that an exercise returns, and where its mistakes lead."""
    return reference(*case)[which], reference.mistakes(
        *case, only=mistakes, pick=lambda metrics: metrics[which]
    )


def accuracy_of_predictions(rng, exercise):
    truth, predicted = rng.choice(FRUITS, (2, 8))
    predicted = np.where(rng.random(8) < 0.5, truth, predicted)
    hits = (np.flatnonzero(truth == predicted) + 1).tolist()
    require(3 <= len(hits) <= 7)
    hint = {"true-positives-only": "You count only the apples. Every class counts."}
    case = (truth, predicted, "apple")
    value, mistakes = metric(exercise("classification-metrics"), ACCURACY, case, hint)
    return number(
        "A classifier names eight fruit."
        + down({"fruit": range(1, 9), "truth": truth, "prediction": predicted})
        + "What is its accuracy, as a proportion?",
        value,
        [*mistakes, Mistake(1 - value, "error-rate", "That is the share that it gets wrong.")],
        tolerance=0.005,
        solution=f"It is right on fruit {listed(hits)}. That is {len(hits)}/8 = {written(value)}.",
    )


def precision_of_a_test(rng, exercise):
    found, missed, alarms, cleared = rng.integers([4, 1, 1, 15], [16, 10, 13, 40]).tolist()
    require(missed != alarms)
    counts = [found, missed, alarms, cleared]
    case = (np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts), 1)
    hint = {
        "swapped-precision-recall": "That is the recall, which divides by the patients who are "
        "ill. Precision divides by those who are flagged."
    }
    value, mistakes = metric(exercise("classification-metrics"), PRECISION, case, hint)
    return number(
        "A test flags patients whom it takes to be ill. These are its results."
        + across(["patients", "flagged", "not flagged"], ill=counts[:2], healthy=counts[2:])
        + "With illness as the positive class, what is its precision, as a proportion?",
        value,
        [
            *mistakes,
            Mistake(
                (found + cleared) / sum(counts),
                "accuracy-instead",
                "That is the accuracy. Precision looks only at the patients who are flagged.",
            ),
            Mistake(
                found / sum(counts),
                "divided-by-everyone",
                "You divide by all the patients. Precision divides by those who are flagged.",
            ),
        ],
        tolerance=0.005,
        solution=f"It flags {found} + {alarms} = {found + alarms} patients, and {found} of them "
        f"are ill. Its precision is {found}/{found + alarms} = {written(value)}.",
    )


def recall_at_a_threshold(rng, exercise):
    scores = np.array(sorted(some(rng, range(5, 100, 5), 8), reverse=True)) / 100
    spam = rng.random(8) < 0.2 + 0.6 * scores
    flagged = int(rng.integers(3, 7))
    threshold, found = scores[flagged - 1], int(spam[:flagged].sum())
    require(found and 3 <= spam.sum() <= 6 and spam.sum() != flagged)
    case = (spam.astype(int), (scores >= threshold).astype(int), 1)
    hints = {
        "swapped-precision-recall": "That is the precision, which divides by the messages that "
        "are flagged. Recall divides by those that are spam.",
        "specificity-for-recall": "That is about the messages that are not spam: the specificity.",
    }
    value, mistakes = metric(exercise("classification-metrics"), RECALL, case, hints)
    if spam[flagged - 1]:
        hint = f"You leave out the message that scores exactly {threshold}. It is flagged too."
        mistakes.append(Mistake((found - 1) / spam.sum(), "strict-threshold", hint))
    return number(
        f"A filter flags a message as spam when its score is at least {threshold}."
        + down({"score": scores, "spam": ["yes" if each else "no" for each in spam]})
        + "With spam as the positive class, what is its recall, as a proportion?",
        value,
        mistakes,
        tolerance=0.005,
        solution=f"The {spam.sum()} spam messages score {listed(scores[spam])}. With a threshold "
        f"of {threshold} it flags {found} of them, so its recall is {found}/{spam.sum()} = "
        f"{written(value)}.",
    )


def some_predictions(rng, count):
    truth, errors = rng.integers(10, 30, count), rng.integers(-5, 6, count)
    require(errors.min() < 0 < errors.max() and len(set(abs(errors))) > 2)
    shown = across(["day", *range(1, count + 1)], actual=truth, predicted=truth + errors)
    case = (truth.astype(float), (truth + errors).astype(float))
    return case, errors.tolist(), f"A model predicts each day's temperature, in °C.{shown}"


def mean_absolute_error(rng, exercise):
    case, errors, data = some_predictions(rng, 5)
    reference = exercise("regression-metrics")
    only = ["signed-errors", "sum-not-mean", "one-row-fewer"]
    value, mistakes = metric(reference, MAE, case, only)
    hint = "That is the mean squared error. MAE takes each error's size, not its square."
    return number(
        f"{data}What is its mean absolute error (MAE)?",
        value,
        [*mistakes, Mistake(reference(*case)[MSE], "mse-instead", hint)],
        tolerance=0.01,
        solution=f"The errors, predicted less actual, are {listed(map(written, errors))}. The mean "
        f"of their sizes is ({' + '.join(str(abs(e)) for e in errors)})/5 = {written(value)}.",
    )


def root_mean_squared_error(rng, exercise):
    case, errors, data = some_predictions(rng, 4)
    hints = {
        "missing-root": "That is the MSE. Its square root is still to take.",
        "square-of-the-mean": "You average the errors first, so they cancel. Square them first.",
        **dict.fromkeys(["misplaced-root", "sum-not-mean", "one-row-fewer"], ""),
    }
    value, mistakes = metric(exercise("regression-metrics"), RMSE, case, hints)
    squares = " + ".join(f"{factor(error)}²" for error in errors)
    return number(
        f"{data}What is its root mean squared error (RMSE)?",
        value,
        mistakes,
        tolerance=0.01,
        solution=f"The errors, predicted less actual, are {listed(map(written, errors))}. The MSE "
        f"is ({squares})/4 = {written(value**2)}, and its square root is {written(value)}.",
    )


def models_by_squared_error(rng, exercise):
    # Steady, uneven and with one large miss, so that MAE and MSE often disagree.
    sizes = rng.integers([[2, 2, 2], [0, 1, 3], [0, 0, 4]], [[5, 5, 5], [3, 4, 7], [2, 2, 9]])
    drawn = rng.permutation(rng.permuted(sizes * rng.choice([-1, 1], (3, 3)), axis=1)).tolist()
    errors = {f"Model {LETTERS[at]}": each for at, each in enumerate(drawn)}
    by_size = ranked({name: sum(map(abs, each)) for name, each in errors.items()})
    require(by_size != ranked({name: np.dot(each, each) for name, each in errors.items()}))
    reference = exercise("regression-metrics")
    mse = {
        name: reference(np.zeros(3), np.array(each, float))[MSE] for name, each in errors.items()
    }
    order = ranked(mse)
    return ordering(
        "Three models make these errors on the same three rows."
        + table(["model", "row 1", "row 2", "row 3"], [[n, *each] for n, each in errors.items()])
        + "Put them in order of mean squared error (MSE), lowest first.",
        order,
        [
            Mistake(
                by_size,
                "mae-instead",
                "That is their order by mean absolute error. Squaring makes one large error count "
                "for more than several small ones.",
            ),
            Mistake(order[::-1], "reversed-order", "That order runs from highest MSE to lowest."),
        ],
        solution="\n".join(
            f"- {name}: ({' + '.join(f'{factor(e)}²' for e in errors[name])})/3 = "
            f"{written(mse[name], 2)}"
            for name in order
        ),
    )
