"""A reply into a value."""
