from sklearn.neighbors import KNeighborsClassifier


def knn_predict(X_train, y_train, X_query, k):
    # The brute-force search expands the square, which loses digits far from the origin.
    return KNeighborsClassifier(k, algorithm="kd_tree").fit(X_train, y_train).predict(X_query)
