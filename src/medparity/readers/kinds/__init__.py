"""One reader for each type of answer. The module `T` defines `read_T`."""
