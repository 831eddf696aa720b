"""Finds the numbers, drugs and negations in a text."""
