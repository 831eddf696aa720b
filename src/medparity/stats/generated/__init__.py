"""Generated patients, against expected shares. See docs/statistics-unpaired.md."""
