"""The study schema and the catalogue."""
