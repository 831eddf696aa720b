"""The parts of the `hf:` adapter. Only `snapshot` can be imported without torch."""
