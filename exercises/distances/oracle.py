from scipy.spatial.distance import cdist


def distances(A, B, p):
    return cdist(A, B, "minkowski", p=p)
