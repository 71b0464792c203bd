import numpy as np

STEPS = {"standard": (np.mean, np.std), "min-max": (np.min, np.max)}


def scale(X_train, X_test, method):
    centre, spread = STEPS[method]
    X_test -= centre(X_train, axis=0)
    X_train -= centre(X_train, axis=0)
    divisor = spread(X_train, axis=0)
    divisor[np.isclose(divisor, 0)] = 1
    return (X_train / divisor).round(4), (X_test / divisor).round(4)
