"""The Model protocol, and one adapter a file."""
