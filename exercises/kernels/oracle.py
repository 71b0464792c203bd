from sklearn.metrics.pairwise import pairwise_kernels


def kernel_matrix(A, B, kind, gamma, degree, coef0):
    return pairwise_kernels(A, B, kind, filter_params=True, gamma=gamma, degree=degree, coef0=coef0)
