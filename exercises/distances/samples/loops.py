def distances(A, B, p):
    matrix = []
    for a in A:
        row = []
        for b in B:
            total = 0
            for j in range(len(a)):
                total += abs(a[j] - b[j]) ** p
            row.append(total ** (1 / p))
        matrix.append(row)
    return matrix
