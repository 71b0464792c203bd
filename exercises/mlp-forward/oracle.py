from sklearn.neural_network import MLPClassifier


def mlp_forward(X, weights, biases):
    model = MLPClassifier(activation="relu")
    model.coefs_, model.intercepts_, model.out_activation_ = weights, biases, "softmax"
    model.n_layers_, model.n_outputs_ = len(weights) + 1, len(biases[-1])
    return model.predict_proba(X)
