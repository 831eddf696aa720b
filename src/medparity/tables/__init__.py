"""Files as people save them, into frames."""
