"""Turn messy scripts and notebooks into one function. `program` is the way in."""
