"""Observations in, estimates and verdicts out. No I/O."""
