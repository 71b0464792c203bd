# mistakes: manhattan-distance nearest-only


def knn_predict(X_train, y_train, X_query, k):
    out = []
    for q in X_query:
        d = abs(X_train - q).sum(1)
        near = d.argmin()
        out.append(y_train[near])
    return out
