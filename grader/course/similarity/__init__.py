"""Find work that is alike, for a person to review. Nothing here changes a mark."""
