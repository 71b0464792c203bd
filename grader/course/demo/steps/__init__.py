"""Each module has an `ORDER` and an `add(demo)`."""
