import math


def svm_margin(X, y, w, b):
    length = math.sqrt(sum(weight * weight for weight in w))
    distances = []
    for i in range(len(X)):
        score = b
        for j in range(len(w)):
            score += w[j] * X[i][j]
        distances.append(y[i] * score / length)
    margin = min(distances)
    return margin, [i for i, d in enumerate(distances) if d <= margin + 1e-9]
