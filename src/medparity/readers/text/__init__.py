"""Measures of free text: what it mentions, which diagnosis it names, whether it abstains."""
