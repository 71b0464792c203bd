from sklearn.neighbors import KNeighborsClassifier


def knn_weighted(X_train, y_train, X_query, k):
    model = KNeighborsClassifier(k, weights="distance", algorithm="kd_tree")
    return model.fit(X_train, y_train).predict(X_query)
