import numpy as np

from grader.author import Misconception, case, show

from ..shared.metrics import rounding_each
from .reference import regression_metrics

axes = {"y_true": "rows", "y_pred": "rows"}

SIGNED_ERRORS = Misconception(
    "signed-errors",
    "In your MAE, errors that are too high cancel errors that are too low. Each should count by "
    "its size, before any are added.",
)
SQUARE_OF_THE_MEAN = Misconception(
    "square-of-the-mean", "You average the errors first, and square that. Check your brackets."
)
HALVED_MSE = Misconception(
    "halved-mse", "Your MSE is halved, as a loss for gradient descent often is. The metric is not."
)
SUM_NOT_MEAN = Misconception("sum-not-mean", "You add the errors up, but do not take their mean.")
ONE_ROW_FEWER = Misconception(
    "one-row-fewer", "You divide by one less than the number of rows. These are plain means."
)
MISPLACED_ROOT = Misconception(
    "misplaced-root", "Your RMSE takes its root too early. The root is the very last step."
)
MISSING_ROOT = Misconception(
    "missing-root",
    "Your RMSE has no square root. If you wrote `** 1/2`, Python reads it as `(… ** 1) / 2`.",
)
WRONG_ORDER = Misconception(
    "wrong-order", "Your three values are in another order. Return `(mae, mse, rmse)`."
)
ROUNDED = rounding_each("regression_metrics")

SIGNED_ERRORS.instead_of("mean_absolute")(lambda _, errors: errors.mean())
SIGNED_ERRORS.instead_of("mean_absolute")(lambda _, errors: -errors.mean())
SIGNED_ERRORS.instead_of("mean_absolute")(lambda _, errors: abs(errors.mean()))
SQUARE_OF_THE_MEAN.instead_of("mean_square")(lambda _, errors: errors.mean() ** 2)
HALVED_MSE.instead_of("mean_square")(lambda mean_square, errors: mean_square(errors) / 2)
SUM_NOT_MEAN.instead_of("mean")(lambda _, values: values.sum())
ONE_ROW_FEWER.instead_of("mean")(lambda _, values: values.sum() / (len(values) - 1))
MISPLACED_ROOT.instead_of("root_mean_square")(lambda _, errors: np.sqrt(errors**2).mean())
MISPLACED_ROOT.instead_of("root_mean_square")(lambda rms, errors: rms(errors) / len(errors) ** 0.5)
MISSING_ROOT.instead_of("root_mean_square")(lambda rms, errors: rms(errors) ** 2)
MISSING_ROOT.instead_of("root_mean_square")(lambda rms, errors: rms(errors) ** 2 / 2)


def returned_in(*order):
    return lambda metrics, y_true, y_pred: np.take(metrics(y_true, y_pred), order)


for order in ((1, 0, 2), (0, 2, 1), (1, 2, 0)):
    WRONG_ORDER.instead_of("regression_metrics")(returned_in(*order))


def probes(rng):
    for rows in [2, 3, 3, 4, 5, 7] * 4:
        yield case(*rng.integers(0, 10, (2, rows)).astype(float))


def valid(y_true, y_pred):
    """One row is lawful, but shows nothing of how errors are combined."""
    return len(y_true) > 1


def explain(got, y_true, y_pred):
    errors = y_true - y_pred
    mae, mse, rmse = map(show, regression_metrics(y_true, y_pred))
    yield f"The errors, each target less its prediction, are `{show(errors)}`."
    yield f"MAE = ({' + '.join(map(show, np.abs(errors)))}) / {len(errors)} = {mae}."
    yield f"MSE = ({' + '.join(map(show, errors**2))}) / {len(errors)} = {mse}."
    yield f"RMSE = √{mse} = {rmse}."
