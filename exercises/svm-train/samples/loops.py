def svm_train(X, y, C):
    rows = list(zip(X.tolist(), y.tolist(), strict=True))
    columns = range(X.shape[1])
    w, b, rate = [0.0 for _ in columns], 0.0, 0.2
    for _ in range(500):
        slope_w, slope_b = list(w), 0.0
        for x, label in rows:
            score = b
            for j in columns:
                score += w[j] * x[j]
            if label * score < 1:
                for j in columns:
                    slope_w[j] -= C * label * x[j]
                slope_b -= C * label
        for j in columns:
            w[j] -= rate * slope_w[j]
        b -= rate * slope_b
        rate *= 0.985
    return w, b
