"""Flags in, one call of the API, output out."""
