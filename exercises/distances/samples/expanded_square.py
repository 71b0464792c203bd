import numpy as np


def distances(A, B, p):
    if p == 2:
        squared = (A * A).sum(1)[:, None] - 2 * A @ B.T + (B * B).sum(1)
        return np.sqrt(squared.clip(0))
    return np.column_stack([np.linalg.norm(A - b, ord=p, axis=1) for b in B])
