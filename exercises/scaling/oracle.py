from sklearn.preprocessing import MinMaxScaler, StandardScaler


def scale(X_train, X_test, method):
    scaler = StandardScaler() if method == "standard" else MinMaxScaler()
    return scaler.fit_transform(X_train), scaler.transform(X_test)
