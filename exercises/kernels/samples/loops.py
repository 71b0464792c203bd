import math


def kernel_matrix(A, B, kind, gamma, degree, coef0):
    def kernel(a, b):
        if kind == "rbf":
            return math.exp(-gamma * math.dist(a, b) ** 2)
        dot = sum(a[j] * b[j] for j in range(len(a)))
        if kind == "linear":
            return dot
        inner = gamma * dot + coef0
        return math.tanh(inner) if kind == "sigmoid" else inner**degree

    return [[kernel(a, b) for b in B] for a in A]
