from ..shared.labels import (
    any_labels,
    empty,
    examples,
    many_classes,
    one_class,
    real_tables,
    two_classes,
)
