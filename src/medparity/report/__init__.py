"""Results into HTML and terminal text."""
