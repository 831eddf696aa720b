"""Tables of predictions: groups are different patients. See docs/statistics-unpaired.md."""
