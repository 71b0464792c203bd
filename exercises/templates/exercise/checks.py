from grader.author import case, check


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([1.0, 2.0, 6.0])
    yield case([0.0, 4.0, 4.0, 5.0])


@check(points=5)
def random_values(rng):
    """Random values

    Lists of up to 50 numbers, some of them negative.
    """
    for size in (3, 10, 50):
        yield case(rng.normal(0, 10, size).round(1))


@check(points=3, tables=["heights"])
def a_table(rng, table):
    """A table of heights"""
    yield case(table.sample(rng, 7).y)
    yield case(table.y)


@check(points=1, edge=True)
def one_value(rng):
    """A single value"""
    yield case([rng.normal()])
