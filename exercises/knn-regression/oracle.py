from sklearn.neighbors import KNeighborsRegressor


def knn_regress(X_train, y_train, X_query, k):
    return KNeighborsRegressor(k, algorithm="kd_tree").fit(X_train, y_train).predict(X_query)
