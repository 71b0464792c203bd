from ..shared.branches import (
    any_branches,
    any_labels,
    examples,
    extremes,
    many_branches,
    real_tables,
    two_branches,
)
