"""The same case under another identity or wording."""
