from sklearn.preprocessing import OneHotEncoder


def one_hot(train, values):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return encoder.fit(train[:, None]).transform(values[:, None])
