def one_hot(train, values):
    place = {}
    for category in sorted(train):
        place.setdefault(category, len(place))
    rows = []
    for value in values:
        row = [0.0] * len(place)
        if value in place:
            row[place[value]] = 1.0
        rows.append(tuple(row))
    return rows
