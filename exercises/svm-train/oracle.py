from sklearn.svm import SVC


def svm_train(X, y, C):
    model = SVC(C=C, kernel="linear", tol=1e-7).fit(X, y)
    return model.coef_[0], model.intercept_[0]
